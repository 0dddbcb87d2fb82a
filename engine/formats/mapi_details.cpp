#include "engine/formats/mapi_details.h"

#include "engine/formats/mapi_people.h"

namespace winnow {
namespace {

struct FormLine {
    const char* label;
    std::vector<std::uint16_t> ids; ///< The first that has a value is shown.
};

const std::vector<FormLine> appointmentForm{{"Start", {0x820D, 0x0060}}, {"End", {0x820E, 0x0061}},
                                            {"Location", {0x8208}},      {"Repeats", {0x8232}},
                                            {"Time zone", {0x8234}},     {"Attendees", {0x8238}}};

const std::vector<FormLine> taskForm{{"Start", {0x8104}},    {"Due", {0x8105}},         {"Completed", {0x810F}},
                                     {"Owner", {0x811F}},    {"Assigned by", {0x8121}}, {"Companies", {0x8539}},
                                     {"Contacts", {0x853A}}, {"Billing", {0x8535}}};

const std::vector<FormLine> journalForm{{"Kind", {0x8712, 0x8700}},
                                        {"Start", {0x8706}},
                                        {"End", {0x8708}},
                                        {"Companies", {0x8539}},
                                        {"Contacts", {0x853A}}};

const std::vector<FormLine> contactForm{{"Name", {0x3001, 0x8053, 0x8005}},
                                        {"Nickname", {0x3A4F}},
                                        {"Job title", {0x3A17}},
                                        {"Company", {0x3A16}},
                                        {"Department", {0x3A18}},
                                        {"Office", {0x3A19}},
                                        {"Profession", {0x3A46}},
                                        {"Manager", {0x3A4E}},
                                        {"Assistant", {0x3A30}},
                                        {"Email", {0x8084, 0x8083}},
                                        {"Email", {0x8094, 0x8093}},
                                        {"Email", {0x80A4, 0x80A3}},
                                        {"Messaging", {0x8062}},
                                        {"Phone", {0x3A1A}},
                                        {"Business phone", {0x3A08}},
                                        {"Business phone", {0x3A1B}},
                                        {"Company phone", {0x3A57}},
                                        {"Assistant's phone", {0x3A2E}},
                                        {"Home phone", {0x3A09}},
                                        {"Home phone", {0x3A2F}},
                                        {"Mobile", {0x3A1C}},
                                        {"Car phone", {0x3A1E}},
                                        {"Other phone", {0x3A1F}},
                                        {"Pager", {0x3A21}},
                                        {"Fax", {0x3A23}},
                                        {"Business fax", {0x3A24}},
                                        {"Home fax", {0x3A25}},
                                        {"Business address", {0x801B, 0x3A15}},
                                        {"Home address", {0x801A}},
                                        {"Other address", {0x801C}},
                                        {"Web page", {0x802B, 0x3A51}},
                                        {"Home page", {0x3A50}},
                                        {"Spouse", {0x3A48}},
                                        {"Children", {0x3A58}},
                                        {"Birthday", {0x3A42}},
                                        {"Anniversary", {0x3A41}}};

/// Classes are compared without case, and a custom form's class extends that of the form that it is based on.
bool isOfClass(const MapiItem& item, const QString& name)
{
    return (item.properties.firstText({MapiId::MessageClass}) + '.').startsWith(name + '.', Qt::CaseInsensitive);
}

QString shown(const MapiProperties& properties, MapiId id)
{
    const int type = properties.values.value(id).type;
    if (type == MapiTime)
        return properties.time(id).toString("yyyy-MM-dd HH:mm 'UTC'");
    return type == MapiNarrowText || type == MapiWideText ? properties.text(id).trimmed().replace('\n', ", ")
                                                          : QString();
}

} // namespace

QString kindOfItem(const MapiItem& item)
{
    static const QList<std::pair<QString, QString>> kinds{{"IPM.Appointment", "appointment"},
                                                          {"IPM.OLE.CLASS", "appointment"},
                                                          {"IPM.Contact", "contact"},
                                                          {"IPM.DistList", "contact"},
                                                          {"IPM.Activity", "journal"},
                                                          {"IPM.StickyNote", "note"},
                                                          {"IPM.Post", "post"},
                                                          {"IPM.Task", "task"}};
    const auto found = std::ranges::find_if(kinds, [&](const auto& kind) { return isOfClass(item, kind.first); });
    return found == kinds.end() ? "email" : found->second;
}

QString detailsOfItem(const MapiItem& item)
{
    static const QHash<QString, std::vector<FormLine>> forms{
        {"appointment", appointmentForm}, {"task", taskForm}, {"journal", journalForm}, {"contact", contactForm}};
    const MapiProperties& own = item.properties;
    QString details;
    for (const FormLine& line : forms.value(isOfClass(item, "IPM.Schedule.Meeting") ? "appointment" : kindOfItem(item)))
        for (const std::uint16_t id : line.ids)
            if (const QString value = shown(own, MapiId(id)); !value.isEmpty()) {
                details += line.label + (": " + value) + '\n';
                break;
            }
    for (const QByteArray& entry : own.values.value(MapiId::ListMembers).values) {
        const MapiPerson member = personOfEntryId(entry, own.charset);
        details += ("Member: " + member.name + ' ' + member.address).trimmed() + '\n';
    }
    return details;
}

} // namespace winnow
