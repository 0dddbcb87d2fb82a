#pragma once

#include <QString>
#include <optional>

namespace winnow {

/// A person's name taken apart. All but `shown` are in lower case, without accents or punctuation.
struct PersonalName {
    QString given;
    QString middle;
    QString surname;
    QString suffix;    ///< "jr"
    QString qualifier; ///< What a directory adds in brackets to tell namesakes apart: "legal".
    QString shown;     ///< "Mark E. Haedicke"
};

/// Reads a name in either order, without titles. None unless it has a given name and a surname, so that a bare first
/// name, "Bob & Linda Ames" and "Desk 4" have none.
std::optional<PersonalName> personalNameOf(const QString& written);

/// The name that an address such as mark.e.haedicke@enron.com spells out, if it does.
std::optional<PersonalName> nameInAddress(const QString& address);

enum class NameFit : std::uint8_t {
    Conflict,
    Loose, ///< They differ by a nickname or an initial, or one has a middle name or a suffix that the other lacks.
    Same,
};

NameFit fitOf(const PersonalName& a, const PersonalName& b);

/// Equal for names that may fit, other than by an initial for the given name.
QString namesakeKey(const PersonalName& name);

/// Whether the word is one such as "Jr." or "Esq.", which follows a name, perhaps after a comma.
bool followsName(QStringView word);
/// Whether the word is one such as "van" or "St.", which starts a surname.
bool startsSurname(QStringView word);

} // namespace winnow
