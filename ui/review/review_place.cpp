#include "ui/review/review_place.h"

#include <QSettings>

namespace winnow::ui {
namespace {

class PlaceFile : public QSettings {
public:
    PlaceFile(const MatterFolder& folder, const QString& reviewer) : QSettings(folder.path + "/places.ini", IniFormat)
    {
        beginGroup(reviewer.toUtf8().toPercentEncoding());
    }
};

} // namespace

ReviewPlace storedPlace(const MatterFolder& folder, const QString& reviewer)
{
    const PlaceFile file(folder, reviewer);
    const auto number = [&](const char* name, auto most) { return std::clamp(file.value(name).toInt(), 0, int(most)); };
    const int document = file.value("document", -1).toInt();
    const int top = number("top", std::numeric_limits<int>::max());
    return {file.value("queue").toString(),
            file.value("query").toString(),
            file.value("check").toString(),
            Order(number("order", Order::Imported)),
            document < 0 ? std::nullopt : std::optional(document),
            {Field(number("part", Field::Body)), top, top},
            file.value("panes").toByteArray()};
}

void storePlace(const MatterFolder& folder, const QString& reviewer, const ReviewPlace& place)
{
    PlaceFile file(folder, reviewer);
    file.setValue("queue", place.queue);
    file.setValue("query", place.query);
    file.setValue("check", place.check);
    file.setValue("order", int(place.order));
    file.setValue("document", place.document.value_or(-1));
    file.setValue("part", int(place.top.field));
    file.setValue("top", qint64(place.top.begin));
    file.setValue("panes", place.panes);
}

} // namespace winnow::ui
