#include "models/remote/log/attachmentlog.h"

#include <QRegularExpression>

namespace faultline {

QList<Attachment> attachmentsIn(const QByteArray& log)
{
    static const QRegularExpression heading(uR"(\A(\d{1,9}) (.{1,200})\z)"_s);
    static const QRegularExpression awkward(uR"(\A\W|[^\w.+-])"_s);
    constexpr qsizetype mostFiles = 500;
    QList<Attachment> attachments;
    qsizetype room = mostAttachedBytes;
    for (qsizetype start = 0; attachments.size() < mostFiles;) {
        const qsizetype end = log.indexOf('\n', start);
        const QRegularExpressionMatch match =
            heading.match(end < 0 ? QString() : QString::fromUtf8(log.sliced(start, end - start)));
        const qsizetype size = match.captured(1).toInt();
        if (!match.hasMatch() || size > room || size > log.size() - end - 1) {
            break;
        }
        QString name = match.captured(2).replace(awkward, u"_"_s);
        while (std::ranges::contains(attachments, name, &Attachment::name)) {
            name.prepend(u"%1-"_s.arg(attachments.size()));
        }
        attachments << Attachment{name, qCompress(log.sliced(end + 1, size))};
        room -= size;
        start = end + 1 + size;
    }
    return attachments;
}

} // namespace faultline
