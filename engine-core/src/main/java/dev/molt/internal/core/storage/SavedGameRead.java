package dev.molt.internal.core.storage;

import java.util.Optional;

/**
 * A saved game that a play read and had not written itself. In a replay, reading {@code name} returns {@code content}
 * from {@code frame} on.
 *
 * @param content empty if there was no such file
 */
public record SavedGameRead(String name, long frame, Optional<byte[]> content) {}
