package dev.suture.lab.servers;

/**
 * Somebody who can log in to an API server.
 *
 * @param user the name that RBAC and the audit log know them by
 */
public record Identity(String user, String token) {}
