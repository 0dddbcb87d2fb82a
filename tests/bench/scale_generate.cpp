// Writes invented mail in the manner of a matter's own, as one mbox file for each custodian.
//
//   winnow-cli import SOURCE_MATTER ANY_FOLDER_OF_MAIL
//   scale_generate SOURCE_MATTER FOLDER COUNT [SEED]

#include "engine/text/error.h"
#include "engine/workbench/matter.h"
#include "tests/bench/scale_mail.h"

#include <QCoreApplication>

using namespace winnow;

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    try {
        if (arguments.value(3).toInt() <= 0)
            throw InputError("Usage: scale_generate SOURCE_MATTER FOLDER COUNT [SEED]");
        test::generateMail(Matter(arguments[1]).collection(), arguments[2], arguments[3].toInt(),
                           arguments.value(4, "1").toULongLong());
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", qUtf8Printable(error.message()));
        return 2;
    }
}
