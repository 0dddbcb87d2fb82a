#pragma once

#include <QTextBrowser>
#include <functional>

namespace winnow::ui {

/// Text with headings and links, in the theme's colours. It loads nothing and leaves every link to its owner.
class RichPane : public QTextBrowser {
public:
    using Followed = std::function<void(const QString& verb, int number)>;

    RichPane(const QString& name, const Followed& followed);

    enum class Place : bool { Top, Kept };

    /// `html` is made of the parts below, which escape users' text.
    void display(const QString& html, Place place = Place::Top);

protected:
    void changeEvent(QEvent* event) override;

private:
    QString m_html;
};

namespace rich {

QString text(const QString& plain);
QString link(const QString& verb, int number, const QString& plain);
/// `look` is muted, good, alarm or strong.
QString styled(const char* look, const QString& plain);
/// `look` is empty, lead, detail or quote.
QString paragraph(const QString& html, const char* look = "");
QString title(const QString& plain);
QString section(const QString& plain);
/// The parts that are not empty, with dots between them.
QString dotted(QStringList parts);

} // namespace rich

} // namespace winnow::ui
