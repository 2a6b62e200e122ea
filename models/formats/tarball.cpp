#include "models/formats/tarball.h"

#include <archive.h>
#include <archive_entry.h>

namespace faultline {

Result<QByteArray> tarball(const QString& folder, const QList<SourceFile>& files)
{
    QByteArray packed;
    const auto append = [](archive*, void* target, const void* bytes, size_t size) {
        static_cast<QByteArray*>(target)->append(static_cast<const char*>(bytes), qsizetype(size));
        return la_ssize_t(size);
    };
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
    archive_write_set_format_gnutar(writer.get());
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    bool good = archive_write_add_filter_gzip(writer.get()) == ARCHIVE_OK &&
                archive_write_open(writer.get(), &packed, nullptr, append, nullptr) == ARCHIVE_OK;
    for (const SourceFile& file : files) {
        const QByteArray bytes = file.text.toUtf8();
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), (folder + u'/' + file.name).toUtf8().constData());
        archive_entry_set_mode(entry.get(), AE_IFREG | (file.name.endsWith(u".sh") ? 0755 : 0644));
        archive_entry_set_size(entry.get(), bytes.size());
        archive_entry_set_mtime(entry.get(), QDateTime::currentSecsSinceEpoch(), 0);
        good = good && archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN &&
               archive_write_data(writer.get(), bytes.constData(), bytes.size()) == bytes.size();
    }
    if (!good || archive_write_close(writer.get()) != ARCHIVE_OK) {
        return fail(u"The bundle cannot be packed: %1."_s.arg(QString::fromUtf8(archive_error_string(writer.get()))));
    }
    return packed;
}

} // namespace faultline
