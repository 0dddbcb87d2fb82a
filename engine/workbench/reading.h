#pragma once

#include "engine/store/labelled_ranges.h"
#include "engine/workbench/learning.h"

namespace winnow {

/// The occurrences of all of a matcher's queries in a document. `scan` is of that matcher.
Spans allOccurrences(Scan& scan, const Matcher& matcher, DocumentNumber document);

/// An occurrence with a few words either side, on one line.
struct Excerpt {
    QString before;
    QString hit;
    QString after;
};

Excerpt excerptOf(const Document& document, const TextRange& range);

/// A document as a row of a list.
struct Summary {
    DocumentNumber number = 0;
    QString id;
    Metadata metadata;
    Excerpt snippet; ///< Around its first hit; without one, `after` is how its text starts.
    bool isAttachment = false;
};

/// `matcher` may be null.
std::vector<Summary> summarize(const MatterState& state, std::span<const DocumentNumber> documents,
                               const Matcher* matcher, const std::stop_token& stop = {});

/// An occurrence of one of a field's terms.
struct Occurrence {
    TextRange range;
    TextRange window; ///< The words that its score comes from.
    Excerpt excerpt;
    std::optional<int> score;       ///< None until the state has a model.
    std::vector<TextRange> drivers; ///< The words that most pushed the score the way that it went.
    std::optional<bool> mark;       ///< A reviewer's call on it.
};

QStringList driverWords(const Document& document, const Occurrence& occurrence);

/// The places of the occurrences, highest score first.
std::vector<size_t> bestFirst(std::span<const Occurrence> occurrences);

/// An occurrence of a term from a list that the viewer highlights.
struct TermMark {
    TextRange range;
    Term term;
};

struct Relative {
    DocumentNumber number = 0;
    QString title;
    int depth = 0;
};

struct Kinship;

/// Everything that the viewer shows about a document.
struct Reading {
    Document document;
    Provenance provenance;
    std::vector<TextRange> hits;               ///< Of the search, in order.
    QString field;                             ///< Whose terms the occurrences are of.
    std::shared_ptr<const FieldScores> scores; ///< What scored them; null before anything is learned.
    std::vector<Occurrence> occurrences;       ///< In the order of the text.
    std::vector<TextRange> boilerplate;
    bool lacksHighlights = false; ///< Whether a term was too broad to match here.
    std::vector<TermMark> marks;
    std::vector<Relative> family; ///< Itself included. Of a large family, only the top and those near it.
    int familySize = 0;
    std::shared_ptr<const Kinship> kin;
    QList<LabelledRange> labels;
};

/// Shows as much as the state has learned. `matcher`, the search's, may be null.
Reading readDocument(const MatterState& state, DocumentNumber number, const QString& field, const Matcher* matcher,
                     const std::stop_token& stop = {});

std::shared_ptr<const Highlights> highlightsOf(const MatterState& state, const std::stop_token& stop = {});

} // namespace winnow
