package dev.molt.internal.core.storage;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The saved games that a play has written so far, by name. A deleted file has an empty {@code Optional}. The record is
 * immutable, so snapshots of the game share it.
 */
@NotRewound
record Writes(Map<String, Optional<byte[]>> byName) {
    static final Writes NONE = new Writes(Map.of());

    static boolean same(Optional<byte[]> one, Optional<byte[]> other) {
        return Arrays.equals(one.orElse(null), other.orElse(null));
    }

    Writes with(String name, Optional<byte[]> content) {
        Map<String, Optional<byte[]>> next = new HashMap<>(byName);
        next.put(name, content);
        return new Writes(next);
    }
}
