package dev.molt.internal.reload.plan;

import java.util.Collection;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;

/** An immutable multimap from a name to a set of names. Changed copies share most of their memory. */
record Relation(PMap<String, PSet<String>> sets) {
    static final Relation EMPTY = new Relation(HashTreePMap.empty());

    PSet<String> get(String key) {
        return sets.getOrDefault(key, HashTreePSet.empty());
    }

    /** Returns a copy with the value added under each of those keys. */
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
