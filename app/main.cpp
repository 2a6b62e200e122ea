#include "app/cli/commands.h"
#include "models/remote/connection/askpass.h"

#include <QCoreApplication>

#include <span>

int main(int argc, char** argv)
{
    if (faultline::Askpass::isHelper()) {
        const QString prompt = QString::fromLocal8Bit(argc > 1 ? std::span(argv, argc)[1] : "");
        int programOnly = 1;
        const QCoreApplication application(programOnly, argv);
        return faultline::Askpass::runHelper(prompt);
    }
    QCoreApplication::setApplicationName(QStringLiteral("faultline"));
    QCoreApplication::setApplicationVersion(QStringLiteral(FAULTLINE_VERSION));
    return int(faultline::cli::run(argc, argv));
}
