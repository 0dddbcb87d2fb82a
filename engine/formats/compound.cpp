#include "engine/formats/compound.h"

#include "engine/formats/binary.h"
#include "engine/formats/extract.h"
#include "engine/text/decode.h"

#include <QMap>
#include <array>
#include <gsf/gsf.h>

namespace winnow {
namespace {

/// libgsf leaves out the entries of a folder that it cannot make sense of, and says so only in its log.
thread_local bool entryWasLost = false;

void startGsf()
{
    gsf_init();
    g_log_set_handler(
        "libgsf:msole", GLogLevelFlags(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING),
        [](const gchar*, GLogLevelFlags, const gchar* message, gpointer) {
            entryWasLost |= g_str_has_prefix(message, "ole_dirent_new") || g_str_has_prefix(message, "Unknown stream");
        },
        nullptr);
}

template <typename T>
auto held(T* object)
{
    return std::unique_ptr<T, decltype(&g_object_unref)>(object, g_object_unref);
}

auto childOf(GsfInfile* folder, const QStringList& names, const QString& name)
{
    const auto found =
        std::ranges::find_if(names, [&](const QString& one) { return one.compare(name, Qt::CaseInsensitive) == 0; });
    GsfInput* child = found == names.end() ? nullptr : gsf_infile_child_by_index(folder, int(found - names.begin()));
    if (!child && found != names.end())
        binary::damaged();
    return held(child);
}

bool isFolder(GsfInput* input)
{
    return GSF_IS_INFILE(input) && gsf_infile_num_children(GSF_INFILE(input)) >= 0;
}

void copyFolder(GsfInfile* from, GsfOutfile* to, int depth)
{
    if (depth > nestingLimit)
        binary::damaged();
    if (std::array<guint8, 16> id{}; gsf_infile_msole_get_class_id(GSF_INFILE_MSOLE(from), id.data()))
        gsf_outfile_msole_set_class_id(GSF_OUTFILE_MSOLE(to), id.data());
    for (int i = 0; i < gsf_infile_num_children(from); ++i) {
        const auto source = held(gsf_infile_child_by_index(from, i));
        if (!source)
            binary::damaged();
        const auto copy = held(gsf_outfile_new_child(to, gsf_infile_name_by_index(from, i), isFolder(source.get())));
        if (isFolder(source.get()))
            copyFolder(GSF_INFILE(source.get()), GSF_OUTFILE(copy.get()), depth + 1);
        else if (!gsf_input_copy(source.get(), copy.get()))
            binary::damaged();
        gsf_output_close(copy.get());
    }
}

} // namespace

bool isCompoundFile(QByteArrayView bytes)
{
    return bytes.startsWith("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1");
}

CompoundFolder::CompoundFolder(const QByteArray& bytes) : m_bytes(bytes)
{
    [[maybe_unused]] static const bool started = (startGsf(), true);
    entryWasLost = false;
    // Some programs leave the last sector short, which libgsf would refuse.
    m_bytes.append(-m_bytes.size() & 511, '\0');
    const auto input =
        held(gsf_input_memory_new(reinterpret_cast<const guint8*>(m_bytes.constData()), m_bytes.size(), false));
    GsfInfile* folder = gsf_infile_msole_new(input.get(), nullptr);
    if (!folder)
        binary::damaged();
    m_isWhole = !entryWasLost;
    m_folder.reset(folder, g_object_unref);
    list();
}

CompoundFolder::CompoundFolder(QByteArray bytes, GsfInfile* folder)
    : m_bytes(std::move(bytes)), m_folder(folder, g_object_unref)
{
    list();
}

void CompoundFolder::list()
{
    for (int i = 0, count = gsf_infile_num_children(m_folder.get()); i < count; ++i)
        m_names << QString::fromUtf8(gsf_infile_name_by_index(m_folder.get(), i));
}

QByteArray CompoundFolder::stream(const QString& name) const
{
    const auto input = childOf(m_folder.get(), m_names, name);
    const gsf_off_t size = input && !isFolder(input.get()) ? gsf_input_size(input.get()) : 0;
    if (size > m_bytes.size())
        binary::damaged();
    QByteArray bytes(size, Qt::Uninitialized);
    if (size > 0 && !gsf_input_read(input.get(), size_t(size), reinterpret_cast<guint8*>(bytes.data())))
        binary::damaged();
    return bytes;
}

std::optional<CompoundFolder> CompoundFolder::folder(const QString& name) const
{
    auto input = childOf(m_folder.get(), m_names, name);
    if (!input || !isFolder(input.get()))
        return std::nullopt;
    return CompoundFolder(m_bytes, GSF_INFILE(input.release()));
}

QByteArray CompoundFolder::asFile() const
{
    const auto memory = held(gsf_output_memory_new());
    const auto file = held(gsf_outfile_msole_new(memory.get()));
    copyFolder(m_folder.get(), file.get(), 0);
    gsf_output_close(GSF_OUTPUT(file.get()));
    return {reinterpret_cast<const char*>(gsf_output_memory_get_bytes(GSF_OUTPUT_MEMORY(memory.get()))),
            qsizetype(gsf_output_size(memory.get()))};
}

void CompoundFolder::readSummary(Extract& extract) const
{
    const auto summary = held(gsf_doc_meta_data_new());
    for (const char* name : {"\5SummaryInformation", "\5DocumentSummaryInformation"})
        if (const auto input = childOf(m_folder.get(), m_names, name))
            if (GError* error = gsf_doc_meta_data_read_from_msole(summary.get(), input.get()))
                g_error_free(error); // What came before the fault is kept.
    const auto value = [&](const char* name, GType type) -> const GValue* {
        const GsfDocProp* property = gsf_doc_meta_data_lookup(summary.get(), name);
        return property && G_VALUE_HOLDS(gsf_doc_prop_get_val(property), type) ? gsf_doc_prop_get_val(property)
                                                                               : nullptr;
    };
    const auto text = [&](const char* name) {
        const GValue* found = value(name, G_TYPE_STRING);
        return found ? QString::fromUtf8(g_value_get_string(found)) : QString();
    };
    const auto date = [&](const char* name) {
        const GValue* found = value(name, GSF_TIMESTAMP_TYPE);
        const auto* stamp = found ? static_cast<const GsfTimestamp*>(g_value_get_boxed(found)) : nullptr;
        return stamp ? QDateTime::fromSecsSinceEpoch(qint64(stamp->timet), Qt::UTC) : QDateTime();
    };
    extract.describe({text(GSF_META_NAME_CREATOR), text(GSF_META_NAME_LAST_SAVED_BY), text(GSF_META_NAME_TITLE),
                      text(GSF_META_NAME_SUBJECT), text(GSF_META_NAME_KEYWORDS), text(GSF_META_NAME_DESCRIPTION),
                      date(GSF_META_NAME_DATE_CREATED), date(GSF_META_NAME_DATE_MODIFIED)});
}

void CompoundFolder::readMacros(Extract& extract) const
{
    std::optional<CompoundFolder> project = folder("VBA");
    for (const char* name : {"Macros", "_VBA_PROJECT_CUR"})
        if (const auto holder = folder(name))
            project = holder->folder("VBA");
    if (!project)
        return;
    const auto macros = held(gsf_infile_msvba_new(project->m_folder.get(), nullptr));
    if (!macros)
        return extract.note("unreadable", "Its macros cannot be read.");
    QMap<QByteArray, QString> modules;
    if (GHashTable* table = gsf_infile_msvba_get_modules(GSF_INFILE_MSVBA(macros.get())))
        g_hash_table_foreach(
            table,
            [](gpointer name, gpointer source, gpointer all) {
                static_cast<QMap<QByteArray, QString>*>(all)->insert(static_cast<char*>(name),
                                                                     decodeText(static_cast<char*>(source)));
            },
            &modules);
    for (const QString& source : std::as_const(modules)) {
        QStringList lines = source.split(u'\n');
        lines.removeIf([](const QString& line) { return line.startsWith("Attribute "); });
        extract.prose.addBlock(Prose(lines.join(u'\n')), LabelledRange::Hidden, "Macro");
    }
}

} // namespace winnow
