#pragma once

#include "engine/deliver/bates.h"

#include <span>

/// What has been delivered. Once a delivery has reached its folder, the database refuses to change its record.
namespace winnow {

/// How a document goes out, from the least protected to the most. Stored as numbers.
enum class DeliveryForm : std::uint8_t { Native, Text, Redacted, Withheld };

/// As the load file and the log say it: "Native", "Text only", "Redacted", "Withheld".
QString formName(DeliveryForm form);

/// One document in one delivery.
struct SentItem {
    DocumentNumber document = 0;
    QString id; ///< Kept here too, so that the record outlives a purge.
    DeliveryForm form = DeliveryForm::Native;
    BatesRange bates;
    QByteArray textDigest; ///< Of the text file that went.
    int production = 0;
};

/// A production, or a clawback with its replacements.
struct ProductionRecord {
    int number = 0;
    bool isClawback = false;
    QString query;
    QString folder;
    QString reviewer;
    QDateTime time;
    int lastRedaction = 0; ///< The id of the newest redaction in the matter at the time.
    QString range;         ///< Its lowest and highest Bates numbers.
    int documents = 0;
    int textOnly = 0;
    int redacted = 0;
    int withheld = 0;

    /// "Production 2", "Clawback 3". They share one series of numbers.
    QString name() const { return (isClawback ? "Clawback " : "Production ") + QString::number(number); }
};

/// "Production 1, ABC0000001 - ABC0000090: 88 documents, of which 20 withheld, 3 redacted and 2 as text only."
QString describe(const ProductionRecord& record);

/// Oldest first.
QList<ProductionRecord> storedProductions(const Database& work);
/// Throws InputError if there is none of this number.
ProductionRecord productionNumbered(const Database& work, int number);
/// In the order of the delivery. Purged documents are among them.
std::vector<SentItem> itemsOfProduction(const Database& work, int number);
/// The deliveries that the other side still has of each document: those since its last clawback, that included.
QHash<DocumentNumber, QList<SentItem>> itemsHeldByRecipient(const Database& work, std::span<const DocumentNumber> of);

/// `record` with the next number, and with the range and counts of `items`.
ProductionRecord summarized(const Database& work, ProductionRecord record, std::span<const SentItem> items);

/// Records a delivery that is complete in `staging`. It counts from the moment that the folder is renamed, so that no
/// interruption can leave a delivery without a record or a record without a delivery. The caller holds a transaction.
void storeProduction(Database& work, const ProductionRecord& record, std::span<const SentItem> items,
                     const QString& staging);
/// The number of a delivery that is recorded but is still in its staging folder; 0 if there is none.
int abandonedProduction(const Database& work);
/// Forgets such a delivery, and makes any other permanent. The caller holds the lock on producing.
void settleProductions(Database& work);

} // namespace winnow
