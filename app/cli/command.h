#pragma once

#include "engine/text/wording.h"
#include "engine/workbench/state.h"

#include <QCommandLineParser>
#include <QJsonObject>

namespace winnow::cli {

struct Command {
    QString name;      ///< One word or two.
    QString arguments; ///< As in its usage: a last name that ends in "..." repeats.
    QString help;
    QList<QCommandLineOption> options;
    void (*run)(const QStringList& arguments, const QCommandLineParser& options);
    bool paints = false; ///< Whether it may make a PDF that no argument names.
};

QList<Command> matterCommands();
QList<Command> reviewCommands();
QList<Command> codingCommands();
QList<Command> fieldCommands();
QList<Command> queueCommands();
QList<Command> seedCommands();
QList<Command> progressCommands();
QList<Command> listCommands();
QList<Command> termCommands();
QList<Command> scoreCommands();
QList<Command> paperCommands();
QList<Command> expertiseCommands();
QList<Command> deliverCommands();
QList<Command> logCommands();
QList<Command> redactionCommands();
QList<Command> overlayCommands();

/// After a command that codes or concerns productions: says so if privileged content has been produced.
void warnOfClawback(const Command& command, const QString& path);

/// Results go to standard output, and everything else to standard error.
void print(const QByteArray& result);
void printLine(const QString& result);
void printRow(const QStringList& cells);
/// As JSON, or as a "name: value" line for each member.
void printObject(const QJsonObject& object, bool asJson);
void tell(const QString& message);

/// Each document's id, by its number.
std::vector<QString> idsOf(const Matter& matter);
void printIds(const Matter& matter, std::span<const DocumentNumber> documents);
/// Empty for no score.
QString textOf(std::optional<int> score);

/// Shows progress once work has taken a second.
Monitor progressMonitor();

/// The matter with its index up to date.
MatterState stateOf(const Matter& matter);

extern const QCommandLineOption reviewerOption;
QString reviewerOf(const QCommandLineParser& options);

/// The place in `names` of an option's value. Throws InputError if it is not there.
int choiceOf(const QCommandLineParser& options, const QString& option, const QStringList& names);
/// Throws InputError if the option's value is not a number from `least` to `most`.
double numberOf(const QCommandLineParser& options, const QString& option, double least, double most);

} // namespace winnow::cli
