#pragma once

#include <QPainter>
#include <QPdfWriter>

namespace faultline::test {

/// Writes a made-up specification with a cover and three pages. For "OpenMP" the line numbers restart on each page, and
/// for "OpenACC" they do not.
inline QString writeSpecification(const QString& path, const QString& name, const QString& version)
{
    const QList<QStringList> pages{{"#1 Directives", "#1.1 masked Construct",
                                    "The masked construct lets one thread run a block, and the",
                                    "other threads skip it. See Section", "1.2 on page 2 for a clause that ﬁts.",
                                    "A thread that arrives early waits for no implementation-"},
                                   {"defined signal from the others.", "#1.2 num_threads Clause",
                                    "The clause asks for a “team” of that size.", "~C / C++", "A team is never empty."},
                                   {"#1.2.1 Restrictions", "The size is positive.", "A team is never empty."}};
    QPdfWriter writer(path);
    writer.setResolution(72);
    QPainter painter(&writer);
    const auto put = [&](int x, int y, int points, const QString& text) {
        painter.setFont(QFont("DejaVu Sans", points));
        painter.drawText(x, y, text);
    };
    put(100, 100, 20, name + " Made-Up Interface");
    put(100, 140, 10, "Version " + version);
    for (int page = 1, number = 0; const QStringList& lines : pages) {
        writer.newPage();
        number = name == "OpenMP" ? 0 : number;
        for (int y = 80; const QString& line : lines) {
            put(30, y, 7, line.startsWith('~') ? QString() : QString::number(++number));
            put(80, y, line.startsWith('#') ? 14 : 10, QString(line).remove('#').remove('~'));
            y += 24;
        }
        put(280, 760, 10, QString::number(page++));
    }
    return path;
}

} // namespace faultline::test
