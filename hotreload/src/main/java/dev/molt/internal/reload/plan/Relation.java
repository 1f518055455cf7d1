package dev.molt.internal.reload.plan;

import java.util.Collection;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;

/** A set of names for each name. Immutable, and a change shares all that it leaves alone. */
record Relation(PMap<String, PSet<String>> sets) {
    static final Relation EMPTY = new Relation(HashTreePMap.empty());

    PSet<String> get(String key) {
        return sets.getOrDefault(key, HashTreePSet.empty());
    }

    /** With the value in the set of each of those keys. */
    Relation plus(Collection<String> keys, String value) {
        PMap<String, PSet<String>> next = sets;
        for (String key : keys) {
            next = next.plus(key, get(key).plus(value));
        }
        return new Relation(next);
    }

    Relation minus(Collection<String> keys, String value) {
        PMap<String, PSet<String>> next = sets;
        for (String key : keys) {
            PSet<String> rest = get(key).minus(value);
            next = rest.isEmpty() ? next.minus(key) : next.plus(key, rest);
        }
        return new Relation(next);
    }
}
