#pragma once

#include "engine/workbench/derived.h"
#include "engine/workbench/results.h"
#include "tests/support/scratch.h"

namespace winnow::test {

/// A matter in a scratch folder, filled by real imports.
class TestMatter : public Scratch {
public:
    QString folder() const { return path("matter"); }

    /// Imports a file or folder of the scratch folder, creating the matter if needed.
    ImportResult import(const QString& name, const MatterSettings& settings = {}) const
    {
        return importInto(folder(), settings, {{path(name)}}, {});
    }

    /// Imports the text of a CSV load file.
    ImportResult load(const QByteArray& csv, const MatterSettings& settings = {}) const
    {
        write("load.csv", csv);
        return import("load.csv", settings);
    }

    MatterState state() const
    {
        const Matter matter(folder());
        return MatterState::of(matter, std::make_shared<Snapshot>(matter.folder()));
    }

    QStringList ids(std::span<const DocumentNumber> documents) const
    {
        QStringList ids;
        for (const Matter matter(folder()); const DocumentNumber document : documents)
            ids << matter.collection().document(document).id;
        return ids;
    }

    /// The ids of a query's hits.
    QStringList find(const QString& query, Order order = Order::Imported) const
    {
        return ids(findDocuments(state(), query, order).documents);
    }
};

} // namespace winnow::test
