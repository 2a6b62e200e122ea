#include "models/domain/vendormessages/messagetable.h"

namespace faultline::vendors {

QRegularExpression familyNames(const char* words)
{
    return QRegularExpression(u"(?<![a-z])(?:%1)(?![a-z])"_s.arg(QLatin1StringView(words)), anyCase);
}

QRegularExpression bannerForm(const char* regex)
{
    return QRegularExpression(QString::fromUtf8(regex), QRegularExpression::MultilineOption);
}

const QList<MessageTable>& tables()
{
    static const QList<MessageTable> all{cceTable(),  intelTable(), nvhpcTable(), amdTable(),
                                         llvmTable(), gccTable(),   systemTable()};
    return all;
}

} // namespace faultline::vendors
