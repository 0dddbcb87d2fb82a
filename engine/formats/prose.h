#pragma once

#include "engine/store/labelled_range.h"

#include <QList>
#include <vector>

namespace winnow {

/// How a word processor has marked a run of text.
struct RunMarks {
    bool hidden = false;
    bool inserted = false;
    bool deleted = false;
    QString author; ///< Of the tracked change.
};

/// A document's text and its labelled ranges, as a parser builds them.
///
/// What is anchored inside a paragraph but is no part of it (deleted and hidden text, comments, text boxes) is set
/// aside until the paragraph ends, so that it breaks no word or phrase that a search should find.
class Prose {
public:
    /// The most characters that one document may hold. Adding more throws TooLargeToRead.
    static constexpr qsizetype limit = 100'000'000;

    Prose();
    explicit Prose(QStringView text);

    /// Line ends become "\n", and other control characters but tabs become spaces.
    void add(QStringView text);
    void add(QStringView text, const RunMarks& marks);
    /// Adds other prose as paragraphs of its own. Ranges of pages also label headers, footnotes and the like.
    void addBlock(Prose block);
    void addBlock(Prose block, LabelledRange::Kind kind, const QString& label);
    void addComment(const QString& author, const Prose& comment, const QString& label = "Comment");
    /// Adds a block when the paragraph ends.
    void setAside(Prose block);

    void endLine() { breakLines(1); }
    void endParagraph() { breakLines(2); }
    /// A table's cells have tabs between them, and a line for each row.
    void endCell();
    void endRow();

    qsizetype size() const { return m_text.size(); }
    /// Labels what has been added since size() was `start`, unless that is only white space.
    void label(qsizetype start, LabelledRange::Kind kind, const QString& label);

    /// Adds what has been set aside, drops trailing space, and puts the ranges in order, outer before inner.
    void finish();
    const QString& text() const { return m_text; }
    const QList<LabelledRange>& ranges() const { return m_ranges; }

private:
    struct Aside;

    void breakLines(int count);
    void chopTrailing(QStringView characters);

    QString m_text;
    QList<LabelledRange> m_ranges;
    std::vector<Aside> m_asides;
};

struct Prose::Aside {
    Prose prose;
    qsizetype anchor = -1; ///< Where a marked run stood; -1 for a block, which brings its own labels.
    LabelledRange::Kind kind = LabelledRange::Hidden;
    QString label;
};

} // namespace winnow
