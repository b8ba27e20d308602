/** {@code suture lab bench}: times Suture beside a kubectl script and an Ansible playbook. */
@NullMarked
package dev.suture.lab.bench;

import org.jspecify.annotations.NullMarked;
