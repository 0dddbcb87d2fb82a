-- Prepares a PostgreSQL server for Winnow. Run it as the superuser, in the database "postgres"; again does no harm.
--
-- Members of winnow_leads may then make logins for their reviewers, and nothing more. The CREATEROLE attribute would
-- also let one lead into another's matter.

DO $$ BEGIN
    CREATE ROLE winnow_leads;
EXCEPTION WHEN duplicate_object THEN NULL;
END $$;

CREATE SCHEMA IF NOT EXISTS winnow;
GRANT USAGE ON SCHEMA winnow TO winnow_leads;

CREATE OR REPLACE FUNCTION winnow.add_login(login text, verifier text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$ BEGIN
    EXECUTE format('CREATE ROLE %I LOGIN PASSWORD %L', login, verifier);
END $$;
REVOKE ALL ON FUNCTION winnow.add_login FROM PUBLIC;
GRANT EXECUTE ON FUNCTION winnow.add_login TO winnow_leads;
