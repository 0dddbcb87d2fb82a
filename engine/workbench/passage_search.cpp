#include "engine/workbench/passage_search.h"

#include "engine/store/passage_notes.h"
#include "engine/workbench/lookups.h"

namespace winnow {

SearchField passageNotesField(const std::shared_ptr<const MatterState>& state)
{
    const QStringList values{"any", "none"};
    const auto filter = [=](const QString& text) {
        const QString wanted = text.toLower();
        const std::vector<Pattern> phrase = patternsOf(text);
        if (phrase.empty())
            throw InputError("There is no word here to search for.");
        return [=] {
            std::vector<DocumentNumber> noted;
            const Database work = workOf(*state->snapshot);
            for (const PassageNote& note : standingNotes(passageNoteLog(work)))
                if (values.contains(wanted) || occursIn(phrase, note.text))
                    noted.push_back(note.document);
            const DocumentSet documents = setOf(noted, state->snapshot->size());
            return wanted == "none" ? ~documents : documents;
        };
    };
    return {"passage_notes", "Words in a note on a passage; or any, or none", values, {}, filter, true};
}

} // namespace winnow
