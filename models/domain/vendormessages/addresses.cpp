#include "models/domain/vendormessages/addresses.h"

namespace faultline {
namespace {

constexpr qsizetype contextLength = 60;

bool isAddress(const QString& message, const QRegularExpressionMatch& number)
{
    static const QRegularExpression namedAsAddress(
        uR"((?:addr|address|ptr\w*|pointer|\b(?:handle|agent|pc|at))\W{0,4}$)"_s, anyCase);
    static const QRegularExpression namedAsValue(
        uR"((?:=|\b(?:got|expected|want|wanted|value|\w*sum|hash|result|is|was|vs|not|code|bits)\b)\W{0,4}$)"_s,
        anyCase);
    static const QRegularExpression aboutMemory(
        uR"(address|\b(?:seg)?fault|not (?:mapped|present)|mapping|backtrace|stack dump|libgomp|omptarget|#\d+ +0x|\.so\b)"_s,
        anyCase);
    const qsizetype start = number.capturedStart();
    const QString before = message.mid(std::max<qsizetype>(0, start - contextLength), std::min(start, contextLength));
    if (before.contains(namedAsAddress)) {
        return true;
    }
    const QString after = message.mid(start, number.capturedLength() + contextLength);
    return !before.contains(namedAsValue) && (before + after).contains(aboutMemory);
}

} // namespace

QString withoutAddresses(const QString& message)
{
    static const QRegularExpression hexadecimal(uR"(\b0x[0-9a-f]+\b|\(nil\))"_s, anyCase);
    static const QRegularExpression node(uR"((\bby GPU (?:node[- ])?|\bGPU node[- ]|\bon node-)\d+)"_s, anyCase);
    // The two numbers in a kernel's name are the source file's device and inode.
    static const QRegularExpression kernel(uR"((__omp_offloading_)[0-9a-f]+_[0-9a-f]+(?=_))"_s);

    QString text;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : hexadecimal.globalMatch(message)) {
        if (isAddress(message, match)) {
            text += message.mid(copied, match.capturedStart() - copied) + addressMark;
            copied = match.capturedEnd();
        }
    }
    text += message.mid(copied);
    return text.replace(node, u"\\1"_s + numberMark).replace(kernel, u"\\1"_s + numberMark);
}

} // namespace faultline
