# One library per folder. Each uses only those above it in this list.
winnow_library(text Qt6::Core PRIVATE ICU::uc LibArchive::LibArchive LibXml2::LibXml2 PkgConfig::Uchardet
               PkgConfig::Xapian PkgConfig::XlsxWriter)
winnow_library(store winnow_text Qt6::Sql PRIVATE PkgConfig::Zstd)
winnow_library(index winnow_store PRIVATE ICU::uc PkgConfig::Xapian)
