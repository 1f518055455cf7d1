package org.example.ecs;

import java.util.HashMap;
import java.util.Map;

/** A library on a host's class path that numbers classes, as an entity system does with its component types. */
public final class Kinds {
    private static final Map<Class<?>, Integer> NUMBERS = new HashMap<>();

    private Kinds() {}

    public static int numberOf(Class<?> type) {
        return NUMBERS.computeIfAbsent(type, unused -> NUMBERS.size());
    }
}
