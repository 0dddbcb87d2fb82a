#pragma once

#include "engine/index/token.h"
#include "engine/people/name_forms.h"
#include "engine/store/collection.h"
#include "engine/text/progress.h"

#include <limits>

namespace winnow {

/// A place in Correspondence::forms.
using FormNumber = int;

/// Someone named in a header.
struct Appearance {
    std::uint32_t bits = 0;

    static Appearance of(FormNumber form, Field field) { return {std::uint32_t(form) << 3 | unsigned(field)}; }
    FormNumber form() const { return FormNumber(bits >> 3); }
    /// From, To, Cc or Bcc.
    Field field() const { return Field(bits & 7); }
};

/// A document's own message, or one that it quotes.
struct MessagePart {
    static constexpr qint64 noTime = std::numeric_limits<qint64>::min();

    /// Seconds since 1970. A quoted header seldom gives a time zone, so its time is as if its clock showed UTC.
    qint64 time = noTime;
    int firstWord = 0;   ///< Its text, after any header, as places among the words of the document's body.
    int endWord = 0;     ///< Beyond the last word, if it runs to the end.
    int headerWords = 0; ///< How many words before those are its quoted header.
    std::uint32_t firstAppearance = 0;
    std::uint32_t appearances = 0;
    std::uint32_t subject = 0; ///< Equal for equal subjects, "Re:" and the like aside; 0 for none.
    std::uint32_t topic = 0;   ///< Likewise for the subject's first few words, which survive being wrapped or cut.
    std::uint32_t isReply = 0; ///< Whether its subject starts with "Re:" or the like.
};

/// Who wrote to whom, from the headers of a collection, quoted ones included.
struct Correspondence {
    std::vector<NameForm> forms;
    std::vector<int> uses; ///< By form: how many times headers have it.
    /// By form: the first form of the same person, as far as the mail alone can tell.
    std::vector<FormNumber> merged;
    std::vector<std::uint32_t> partEnds; ///< By document.
    std::vector<MessagePart> allParts;
    std::vector<Appearance> allAppearances;

    int size() const { return int(partEnds.size()); }

    /// The document's own part, which every document has and which ends at its first quotation; then those it quotes.
    std::span<const MessagePart> parts(DocumentNumber document) const
    {
        const size_t first = document ? partEnds[size_t(document) - 1] : 0;
        return std::span(allParts).subspan(first, partEnds[size_t(document)] - first);
    }

    std::span<const Appearance> appearances(const MessagePart& part) const
    {
        return std::span(allAppearances).subspan(part.firstAppearance, part.appearances);
    }
};

/// Where the text of a document's own or quoted message lies among its tokens. It may be empty.
Span spanOf(Tokens tokens, const MessagePart& part);

/// Whether a document is a message: an email, or a load file's row with a sender and a recipient.
bool isMail(const Metadata& metadata);

/// Reads the first `size` documents, showing each to `also`. Throws Cancelled soon after a stop.
Correspondence readCorrespondence(const Collection& collection, int size, const Monitor& monitor,
                                  const std::function<void(const Document&)>& also);

/// The bytes that were imported; empty if the document has none, as a load file's row may not.
QByteArray originalOrNothing(const Collection& collection, const Document& document);

} // namespace winnow
