-- Run once by a superuser, with psql 15 or later and DATABASE_PASSWORD in the environment.
-- The role is no superuser, or row-level security would not hold for it.
\getenv password DATABASE_PASSWORD
CREATE ROLE axiom LOGIN PASSWORD :'password';
CREATE DATABASE axiom OWNER axiom;
\connect axiom
CREATE EXTENSION IF NOT EXISTS vector;
