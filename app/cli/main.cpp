#include "app/cli/people_commands.h"
#include "app/cli/safety_commands.h"
#include "app/cli/team_commands.h"
#include "engine/text/privacy.h"

#include <QGuiApplication>

using namespace winnow;
using namespace winnow::cli;

namespace {

QString usageOf(const Command& command)
{
    QString usage = QString("winnow-cli %1 %2\n    %3\n").arg(command.name, command.arguments, command.help);
    for (const QCommandLineOption& option : command.options) {
        const QString fallback = option.defaultValues().join(' ');
        usage += QString("      --%1 %2%3\n")
                     .arg((option.names().first() + ' ' + option.valueName()).leftJustified(18), option.description(),
                          fallback.isEmpty() ? QString() : " (default: " + fallback + ')');
    }
    return usage;
}

void run(const Command& command, const QStringList& words)
{
    QCommandLineParser parser;
    parser.addOptions(command.options);
    parser.addOption({{"help", "h"}, {}});
    if (!parser.parse(QStringList{"winnow-cli"} + words))
        throw InputError(parser.errorText() + "\n\n" + usageOf(command));
    if (parser.isSet("help"))
        return print(usageOf(command).toUtf8());

    const QStringList arguments = parser.positionalArguments();
    const qsizetype needed = command.arguments.count(' ') + 1;
    if (arguments.size() < needed || (arguments.size() > needed && !command.arguments.endsWith("...")))
        throw InputError(QString("This command takes %1.\n\n%2").arg(command.arguments, usageOf(command)));
    const QString place = arguments.value(0);
    withBackups(command, place, [&] { withTeam(command, place, [&] { command.run(arguments, parser); }); });
    warnOfClawback(command, place);
}

QList<Command> allCommands()
{
    return matterCommands() + reviewCommands() + codingCommands() + fieldCommands() + queueCommands() + seedCommands() +
           progressCommands() + peopleCommands() + threadCommands() + listCommands() + termCommands() +
           scoreCommands() + paperCommands() + expertiseCommands() + deliverCommands() + logCommands() +
           redactionCommands() + overlayCommands() + safetyCommands() + teamCommands();
}

void dispatch(const QStringList& words)
{
    if (words == QStringList{"--version"})
        return printLine("Winnow " WINNOW_VERSION);

    QStringList usages;
    for (const Command& command : allCommands()) {
        const QStringList name = command.name.split(' ');
        if (words.mid(0, name.size()) == name)
            return run(command, words.mid(name.size()));
        usages << usageOf(command);
    }
    if (!QStringList{"--help", "-h", "help"}.contains(words.value(0)))
        throw InputError(
            (words.isEmpty() ? QString("A command is needed.") : "There is no command “" + words[0] + "”.") +
            " The commands are:\n\n" + usages.join('\n'));
    print(usages.join('\n').toUtf8());
}

} // namespace

int main(int argc, char** argv)
{
    keepFilesPrivate();
    // Only a PDF needs fonts, and they need a QGuiApplication, though no display.
    const bool paints =
        std::any_of(argv, argv + argc, [](const char* word) { return QByteArray(word).toLower().endsWith(".pdf"); }) ||
        std::ranges::any_of(allCommands(),
                            [&](const Command& one) { return one.paints && argc > 1 && one.name == argv[1]; });
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const std::unique_ptr<QCoreApplication> application(paints ? new QGuiApplication(argc, argv)
                                                               : new QCoreApplication(argc, argv));
    try {
        dispatch(QCoreApplication::arguments().mid(1));
        if (std::fflush(stdout) != 0 || std::ferror(stdout))
            throw Error("The results could not be written in full.");
        return 0;
    } catch (const InputError& error) {
        tell(error.message());
        return 2;
    } catch (const std::exception& error) {
        tell(QString::fromUtf8(error.what()));
        return 1;
    }
}
