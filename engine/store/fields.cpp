#include "engine/store/fields.h"

#include "engine/text/error.h"

#include <QRegularExpression>
#include <algorithm>

namespace winnow {
namespace {

void require(bool holds, const QString& otherwise)
{
    if (!holds)
        throw InputError(otherwise);
}

/// Checks the names and labels of all the fields, or of one field's choices.
void checkNames(const auto& items, const QString& what)
{
    static const QRegularExpression form("\\A[a-z][a-z0-9_]{0,39}\\z");
    QStringList names;
    QStringList labels;
    for (const auto& item : items) {
        require(item.name.contains(form) && item.name != "none" && item.name != "any",
                QString("“%1” cannot name a %2. Use up to 40 small letters, digits and _, starting with a letter.")
                    .arg(item.name, what));
        require(!item.label.trimmed().isEmpty() && item.label.size() <= 80 && !item.label.contains(';'),
                QString("A %1 needs a label of up to 80 characters, without a semicolon.").arg(what));
        require(!names.contains(item.name) && !labels.contains(item.label, Qt::CaseInsensitive),
                QString("There is already a %1 “%2”.").arg(what, item.label));
        names << item.name;
        labels << item.label;
    }
}

void checkRules(const QList<CodingField>& fields)
{
    QStringList keys;
    for (const CodingField& field : fields) {
        checkNames(field.choices, "choice");
        require(field.kind != FieldKind::Text || field.choices.isEmpty(),
                QString("%1 is a text field, so it has no choices.").arg(field.label));
        for (const Choice& choice : field.choices) {
            for (const QString& needed : choice.needs)
                require(needed != field.name && std::ranges::count(fields, needed, &CodingField::name) == 1,
                        QString("%1 can only require another of the fields, not “%2”.").arg(choice.label, needed));
            if (field.retired || choice.retired || choice.key.isEmpty())
                continue;
            require(!keys.contains(choice.key, Qt::CaseInsensitive),
                    QString("Two choices have the key %1.").arg(choice.key));
            keys << choice.key;
        }
    }
}

/// What is already in the log must keep its meaning.
void checkChange(const CodingField& stored, const QList<CodingField>& fields)
{
    const auto field = std::ranges::find(fields, stored.name, &CodingField::name);
    require(field != fields.end() && field->kind == stored.kind,
            QString("%1 cannot be removed or change its kind. Retire it instead.").arg(stored.label));
    for (const Choice& old : stored.choices)
        require(field->choice(old.name), QString("%1 cannot be removed. Retire it instead.").arg(old.label));
    if (stored.name != responsiveField && stored.name != privilegeField)
        return;
    const auto isAsItWas = [&](const Choice& choice) {
        const Choice* old = stored.choice(choice.name);
        return old && !choice.retired && old->positive == choice.positive;
    };
    require(!field->retired && std::ranges::all_of(field->choices, isAsItWas),
            QString("Rankings and productions rest on %1, so it and its choices cannot be retired or added to.")
                .arg(stored.label));
}

} // namespace

QStringList choicesIn(const QString& value)
{
    return value.split(';', Qt::SkipEmptyParts);
}

QString valueOfChoices(QStringList names)
{
    names.sort();
    names.removeDuplicates();
    return names.join(';');
}

const Choice* CodingField::choice(const QString& choiceName) const
{
    const auto found = std::ranges::find(choices, choiceName.toLower(), &Choice::name);
    return found == choices.end() ? nullptr : &*found;
}

QStringList CodingField::choiceNames() const
{
    QStringList names;
    for (const Choice& choice : choices)
        names << choice.name;
    return names;
}

bool CodingField::isLearnable() const
{
    const auto positive = std::ranges::count(choices, true, &Choice::positive);
    return kind == FieldKind::Single && positive > 0 && positive < choices.size();
}

QString CodingField::positiveWord() const
{
    const auto positive = std::ranges::find(choices, true, &Choice::positive);
    return (positive == choices.end() ? label : positive->label).toLower();
}

QString CodingField::labelOf(const QString& value) const
{
    if (kind == FieldKind::Text)
        return value;
    QStringList labels;
    for (const QStringList names = choicesIn(value); const Choice& one : choices)
        if (names.contains(one.name))
            labels << one.label;
    return labels.join(", ");
}

QString CodingField::valueFrom(const QString& typed) const
{
    if (kind == FieldKind::Text) {
        require(typed.size() <= longestNote, QString("%1 holds at most %L2 characters.").arg(label).arg(longestNote));
        return QString(typed).remove(QChar()).trimmed();
    }
    const auto meant = [this](const QString& text) {
        const Choice* found = choice(text.trimmed());
        for (const Choice& one : choices)
            if (!found && one.label.compare(text.simplified(), Qt::CaseInsensitive) == 0)
                found = &one;
        return found;
    };
    QStringList names;
    for (const QString& part : choicesIn(typed))
        for (const QString& text : meant(part) ? QStringList{part} : part.split(',')) {
            if (text.trimmed().isEmpty())
                continue;
            require(meant(text), QString("“%1” is not a choice of %2. The choices are: %3.")
                                     .arg(text.trimmed(), name, choiceNames().join(", ")));
            names << meant(text)->name;
        }
    require(!names.isEmpty() || typed.isEmpty(), QString("“%1” names no choice of %2.").arg(typed, name));
    require(names.size() < 2 || kind == FieldKind::Multiple, QString("%1 takes only one choice.").arg(label));
    return valueOfChoices(names);
}

QList<CodingField> storedFields(const Database& work)
{
    QList<CodingField> fields;
    Statement row = work.run(R"(
        SELECT fields.name, fields.label, kind, propagation, fields.retired,
            choices.name, choices.label, positive, shortcut, needs, choices.retired
        FROM fields LEFT JOIN choices ON field = fields.name ORDER BY fields.position, choices.position)");
    while (row.next()) {
        if (fields.isEmpty() || fields.last().name != row.text(0)) {
            fields.append({.name = row.text(0),
                           .label = row.text(1),
                           .kind = FieldKind(fieldKindNames.indexOf(row.text(2))),
                           .retired = row.number(4) != 0});
            for (const QString& kin : choicesIn(row.text(3)))
                fields.last().propagation << Kin(kinNames.indexOf(kin));
        }
        if (!row.text(5).isEmpty())
            fields.last().choices.append({row.text(5), row.text(6), row.number(7) != 0, row.text(8),
                                          choicesIn(row.text(9)), row.number(10) != 0});
    }
    return fields;
}

void storeFields(Database& work, const QList<CodingField>& fields)
{
    checkNames(fields, "field");
    checkRules(fields);
    Transaction transaction(work);
    for (const CodingField& stored : storedFields(work))
        checkChange(stored, fields);
    int position = 0;
    for (const CodingField& field : fields) {
        QStringList propagation;
        for (const Kin kin : field.propagation)
            propagation << kinNames[int(kin)];
        work.run(R"(
            INSERT INTO fields (name, label, position, kind, propagation, retired) VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (name) DO UPDATE SET label = excluded.label, position = excluded.position,
                propagation = excluded.propagation, retired = excluded.retired)",
                 field.name, field.label, ++position, fieldKindNames[int(field.kind)], propagation.join(';'),
                 int(field.retired));
        for (const Choice& choice : field.choices)
            work.run(R"(
                INSERT INTO choices (field, name, label, positive, position, shortcut, needs, retired)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (field, name) DO UPDATE SET label = excluded.label, positive = excluded.positive,
                    position = excluded.position, shortcut = excluded.shortcut, needs = excluded.needs,
                    retired = excluded.retired)",
                     field.name, choice.name, choice.label, int(choice.positive), ++position, choice.key,
                     choice.needs.join(';'), int(choice.retired));
    }
    transaction.commit();
}

QString nameForLabel(const QString& label, const QStringList& taken)
{
    static const QRegularExpression accents("\\p{M}");
    static const QRegularExpression others("[^a-z0-9]+");
    QString base = label.normalized(QString::NormalizationForm_KD).remove(accents).toLower();
    base = base.split(others, Qt::SkipEmptyParts).join('_').left(34);
    if (base.isEmpty() || base[0].isDigit())
        base.prepend('n');
    QString name = base;
    for (int number = 2; taken.contains(name) || name == "none" || name == "any"; ++number)
        name = base + '_' + QString::number(number);
    return name;
}

} // namespace winnow
