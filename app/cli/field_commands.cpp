#include "app/cli/command.h"
#include "engine/store/fields.h"
#include "engine/workbench/recoding.h"

namespace winnow::cli {
namespace {

/// "family,thread", or "none".
QStringList listIn(const QCommandLineParser& options, const QString& option)
{
    QStringList names = choicesIn(options.value(option).toLower().remove(' ').replace(',', ';'));
    names.removeAll("none");
    return names;
}

/// The one of this name or label; null if there is none.
template <typename Item>
Item* named(QList<Item>& items, const QString& text)
{
    for (Item& item : items)
        if (item.name == text.toLower() || item.label.compare(text.simplified(), Qt::CaseInsensitive) == 0)
            return &item;
    return nullptr;
}

/// Applies the options that fields and choices share. `item` may move.
template <typename Item>
void amend(QList<Item>& items, Item& item, const QCommandLineParser& options)
{
    if (options.isSet("label"))
        item.label = options.value("label").simplified();
    if (options.isSet("retire") || options.isSet("restore"))
        item.retired = options.isSet("retire");
    if (options.isSet("position"))
        items.move(&item - items.data(), qsizetype(numberOf(options, "position", 1, double(items.size()))) - 1);
}

void listFields(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    printRow({"field", "kind", "choice", "label", "key", "requires", "propagates", "retired"});
    for (const CodingField& field : matter.work().fields()) {
        QStringList kin;
        for (const Kin one : field.propagation)
            kin << kinNames[int(one)];
        const QString& kind = fieldKindNames[int(field.kind)];
        printRow({field.name, kind, {}, field.label, {}, {}, kin.join(';'), field.retired ? "yes" : ""});
        for (const Choice& one : field.choices)
            printRow(
                {field.name, kind, one.name, one.label, one.key, one.needs.join(';'), {}, one.retired ? "yes" : ""});
    }
}

void setField(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    QList<CodingField> fields = matter.work().fields();
    CodingField* field = named(fields, arguments[1]);
    if (!field && !options.isSet("kind"))
        throw InputError(QString("There is no field “%1”. To add it, give --kind.").arg(arguments[1]));
    if (!field)
        field = &fields.emplaceBack(newField(stateOf(matter), arguments[1], {}));
    if (options.isSet("kind"))
        field->kind = FieldKind(choiceOf(options, "kind", fieldKindNames));
    if (options.isSet("propagate"))
        field->propagation.clear();
    for (const QString& kin : listIn(options, "propagate")) {
        if (!kinNames.contains(kin))
            throw InputError(QString("--propagate takes none, or any of: %1.").arg(kinNames.join(", ")));
        field->propagation << Kin(kinNames.indexOf(kin));
    }
    const QString name = field->name;
    amend(fields, *field, options);
    changeFields(matter.work().database(), fields, reviewerOf(options));
    printLine(name);
}

void setChoice(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    QList<CodingField> fields = matter.work().fields();
    CodingField* field = named(fields, arguments[1]);
    if (!field)
        matter.work().field(arguments[1]); // It refuses, naming those that there are.
    Choice* choice = named(field->choices, arguments[2]);
    if (!choice && (options.isSet("retire") || options.isSet("restore") || options.isSet("label")))
        throw InputError(QString("“%1” is not a choice of %2.").arg(arguments[2], field->name));
    if (!choice)
        choice = &field->choices.emplaceBack(newChoice(fields, *field, arguments[2]));
    if (const QString key = options.value("key").toUpper().replace("ALT", "Alt"); options.isSet("key"))
        choice->key = key == "NONE" ? QString() : key;
    if (options.isSet("requires"))
        choice->needs = listIn(options, "requires");
    const QString name = choice->name;
    amend(field->choices, *choice, options);
    changeFields(matter.work().database(), fields, reviewerOf(options));
    printLine(name);
}

} // namespace

QList<Command> fieldCommands()
{
    const QList<QCommandLineOption> shared{{"label", "What people see", "TEXT"},
                                           {"position", "Its place, from 1", "N"},
                                           {"retire", "Stop offering it; documents keep it"},
                                           {"restore", "Offer it again"},
                                           reviewerOption};
    return {
        {"fields", "MATTER", "List the coding fields, choices and rules as CSV.", {}, listFields},
        {"field", "MATTER FIELD", "Add or change a coding field, and print its name.",
         QList<QCommandLineOption>{{"kind", "For a new field: single, multiple or text", "KIND"},
                                   {"propagate", "Any of family,thread,duplicates; or none", "LIST"}} +
             shared,
         setField},
        {"choice", "MATTER FIELD CHOICE", "Add or change a choice, and print its name.",
         QList<QCommandLineOption>{{"key", "Its key in the window, or none", "KEY"},
                                   {"requires", "Fields that must then not be blank, or none", "LIST"}} +
             shared,
         setChoice},
    };
}

} // namespace winnow::cli
