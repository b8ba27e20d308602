-- Runs once, when the volume is new. Temporal and Suture cannot open each other's databases.
\getenv temporal_password TEMPORAL_DB_PASSWORD
\getenv suture_password SUTURE_DB_PASSWORD

CREATE ROLE temporal LOGIN PASSWORD :'temporal_password';
CREATE DATABASE temporal OWNER temporal;
CREATE DATABASE temporal_visibility OWNER temporal;

CREATE ROLE suture LOGIN PASSWORD :'suture_password';
CREATE DATABASE suture OWNER suture;

REVOKE ALL ON DATABASE temporal, temporal_visibility, suture FROM PUBLIC;
