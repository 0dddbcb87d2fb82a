#include "app/cli/account_commands.h"

#include "engine/workbench/accounting.h"
#include "engine/workbench/derived.h"

#include <QScopeGuard>
#include <iostream>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include <termios.h>
#endif

namespace winnow::cli {
namespace {

/// Turns the terminal's echo on or off. False if standard input is no terminal.
bool setEcho(bool on)
{
#ifdef Q_OS_WIN
    DWORD mode = 0;
    const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    return GetConsoleMode(input, &mode) &&
           SetConsoleMode(input, on ? mode | ENABLE_ECHO_INPUT : mode & ~ENABLE_ECHO_INPUT);
#else
    termios mode{};
    if (tcgetattr(0, &mode) != 0)
        return false;
    mode.c_lflag = on ? mode.c_lflag | ECHO : mode.c_lflag & ~tcflag_t(ECHO);
    return tcsetattr(0, TCSANOW, &mode) == 0;
#endif
}

void printAccount(QStringList cells, const ItemAccount& account)
{
    for (const qint64 figure : figuresOf(account))
        cells << QString::number(figure);
    printRow(cells);
}

void printHeader(QStringList names)
{
    for (const QString& column : accountColumns)
        names << column.toLower().replace(' ', '_');
    printRow(names);
}

void tellTotal(const Reconciliation& reconciliation)
{
    if (!isBalanced(reconciliation))
        throw Error(describe(reconciliation));
    tell(describe(reconciliation));
}

int importNumber(const Matter& matter, const QString& text)
{
    if (std::ranges::count(importRecords(matter.collection().database()), text.toInt(), &ImportRecord::number) == 0)
        throw InputError(QString("The matter has no import “%1”. The imports command lists their numbers.").arg(text));
    return text.toInt();
}

void imports(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    QMap<int, ItemAccount> accounts;
    for (const auto& [key, account] : reconcile(matter.collection().database()))
        accounts[key.import] += account;
    printHeader({"import", "started", "state", "source"});
    for (const ImportRecord& record : importRecords(matter.collection().database()))
        printAccount(
            {QString::number(record.number), record.started.toString(Qt::ISODate), record.state(), record.path},
            accounts[record.number]);
}

void reconciliation(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const Reconciliation accounts = reconcile(matter.collection().database());
    if (options.isSet("output")) {
        exportReconciliation(matter, options.value("output"));
    } else {
        printHeader({"import", "custodian", "source"});
        for (const auto& [key, account] : accounts)
            printAccount({QString::number(key.import), key.custodian, key.source}, account);
    }
    for (const ImportRecord& record : importRecords(matter.collection().database()))
        if (!record.finished && !record.purged)
            tell(QString("Import %1, of %2, is unfinished: these counts cover only what it has reached.")
                     .arg(record.number)
                     .arg(record.path));
    tellTotal(accounts);
}

void retry(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    RetryRequest request;
    for (const QString& id : options.values("id"))
        request.documents.push_back(matter.numberOf(id));
    request.passwords = passwordsOf(options);
    const RetryResult result = retryIn(arguments[0], request, progressMonitor());
    std::ranges::for_each(result.notices, tell);
    tell(describe(result));
    tellTotal(reconcile(matter.collection().database()));
}

void purge(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const int import = importNumber(matter, arguments[1]);
    if (!options.isSet("yes"))
        throw InputError(describePurge(matter, import) +
                         " Nothing has been removed: to go ahead, add --yes and --reason.");
    const PurgeEffect effect =
        purgeFrom(arguments[0], import, reviewerOf(options), options.value("reason"), progressMonitor());
    tell(describe(effect));
}

} // namespace

QCommandLineOption passwordsOption()
{
    return {"passwords", "Read passwords to try from standard input, one on a line"};
}

QStringList passwordsOf(const QCommandLineParser& options)
{
    if (!options.isSet("passwords"))
        return {};
    const bool typed = setEcho(false);
    const QScopeGuard restore([] { setEcho(true); });
    if (typed)
        tell("Type each password, which is not shown, and then an empty line.");
    QStringList passwords;
    for (std::string line; std::getline(std::cin, line) && !(typed && line.empty());)
        passwords << QString::fromStdString(line).remove('\r');
    passwords.removeAll(QString());
    if (passwords.isEmpty())
        throw InputError("No password was given on standard input.");
    return passwords;
}

void tellReconciliation(const Matter& matter, int import)
{
    const Reconciliation accounts = reconcile(matter.collection().database(), import);
    constexpr size_t listed = 40;
    const auto tellRow = [](const QStringList& figures, const QString& name) {
        QString line;
        for (qsizetype column = 0; column < figures.size(); ++column)
            line += figures[column].rightJustified(std::max<qsizetype>(accountColumns[column].size(), 9)) + "  ";
        tell(line + name);
    };
    tellRow(accountColumns, "Custodian: source");
    for (size_t row = 0; const auto& [key, account] : accounts) {
        QStringList figures;
        std::ranges::transform(figuresOf(account), std::back_inserter(figures), grouped);
        if (row++ < listed)
            tellRow(figures, (key.custodian.isEmpty() ? "(none)" : key.custodian) + ": " + key.source);
    }
    if (accounts.size() > listed)
        tell(QString("… and %1 more, which the reconcile command lists.")
                 .arg(grouped(qint64(accounts.size() - listed))));
    tellTotal(accounts);
}

QList<Command> accountCommands()
{
    return {
        {"imports", "MATTER", "List the imports, and what became of their items, as CSV.", {}, imports},
        {"reconcile",
         "MATTER",
         "Account for every item, by custodian and source, as CSV.",
         {{"output", "Save it with the exceptions, as .xlsx, .csv or .pdf", "FILE"}},
         reconciliation},
        {"retry",
         "MATTER",
         "Read again what is listed as an exception. Ids and coding stay.",
         {{"id", "Only the file that this document came in; may be repeated", "ID"}, passwordsOption()},
         retry},
        {"purge",
         "MATTER IMPORT",
         "Remove a mistaken import for good. Without --yes, only say what would go.",
         {{"reason", "Why, for the audit trail", "TEXT"}, {"yes", "Go ahead"}, reviewerOption},
         purge},
    };
}

} // namespace winnow::cli
