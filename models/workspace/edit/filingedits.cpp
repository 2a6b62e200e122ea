#include "models/workspace/edit/filingedits.h"

#include <QUrl>

namespace faultline::edits {

Edit removeFiling(const Filing& filing)
{
    return {[filing](FindingFields& values, const EditContext&) -> Result<> {
        values.tickets.removeAll(Ticket{filing.reference});
        values.filings.removeIf([&](const Filing& other) {
            return filing.reference.isEmpty() ? other == filing : other.reference == filing.reference;
        });
        return {};
    }};
}

Edit setFiling(const std::optional<Filing>& before, const Filing& filing)
{
    return {[before, filing](FindingFields& values, const EditContext& context) -> Result<> {
        if (filing.reference.isEmpty() != (filing.state == Filing::State::Draft) || filing.reference.contains(u", ")) {
            return fail(u"A draft has no id, and any other ticket has one. Write “ID pending” until it comes."_s);
        }
        if (!filing.url.isEmpty() && !QUrl(filing.url, QUrl::StrictMode).scheme().startsWith(u"http")) {
            return fail(u"“%1” is not a web address."_s.arg(filing.url));
        }
        const Filing old = before.value_or(filing);
        if (old.reference != filing.reference && values.tickets.contains(Ticket{filing.reference})) {
            return fail(u"%1 is another ticket of this finding."_s.arg(filing.reference));
        }
        const qsizetype position = values.tickets.indexOf(Ticket{old.reference});
        return removeFiling(old).apply(values, context).transform([&] {
            if (!filing.reference.isEmpty()) {
                values.tickets.insert(position < 0 ? values.tickets.size() : position, Ticket{filing.reference});
            }
            values.filings << filing;
        });
    }};
}

} // namespace faultline::edits
