-- Run once by a superuser, with psql 15 or later and DATABASE_PASSWORD in the environment.
-- The role is no superuser, or row-level security would not hold for it.
\getenv password DATABASE_PASSWORD
CREATE ROLE axiom LOGIN PASSWORD :'password';
-- The server's log would quote the statements and rows that it refuses, with students' words in them.
ALTER ROLE axiom SET log_min_error_statement = panic;
ALTER ROLE axiom SET log_error_verbosity = terse;
CREATE DATABASE axiom OWNER axiom;
\connect axiom
CREATE EXTENSION IF NOT EXISTS vector;
