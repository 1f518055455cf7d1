package dev.molt.internal.core.world;

import org.jspecify.annotations.Nullable;

/** One actor for each name. The hash chains run through the actors, which spares each a map entry's 32 bytes. */
final class NameIndex {
    private @Nullable LiveActor[] buckets = new LiveActor[16];
    private int size;

    @Nullable
    LiveActor get(String name) {
        LiveActor actor = buckets[bucketOf(name)];
        while (actor != null && !actor.name.equals(name)) {
            actor = actor.nextInBucket;
        }
        return actor;
    }

    /** No other actor of its name may be listed. */
    void add(LiveActor actor) {
        if (++size > buckets.length) {
            grow();
        }
        link(actor);
    }

    /** Says whether it was listed. */
    boolean remove(LiveActor actor) {
        int bucket = bucketOf(actor.name);
        LiveActor before = null;
        for (LiveActor each = buckets[bucket]; each != actor; each = each.nextInBucket) {
            if (each == null) {
                return false;
            }
            before = each;
        }
        if (before == null) {
            buckets[bucket] = actor.nextInBucket;
        } else {
            before.nextInBucket = actor.nextInBucket;
        }
        actor.nextInBucket = null;
        size--;
        return true;
    }

    private void grow() {
        @Nullable LiveActor[] old = buckets;
        buckets = new LiveActor[2 * old.length];
        for (LiveActor first : old) {
            for (LiveActor actor = first; actor != null; ) {
                LiveActor next = actor.nextInBucket;
                link(actor);
                actor = next;
            }
        }
    }

    private void link(LiveActor actor) {
        int bucket = bucketOf(actor.name);
        actor.nextInBucket = buckets[bucket];
        buckets[bucket] = actor;
    }

    private int bucketOf(String name) {
        int hash = name.hashCode();
        return (hash ^ hash >>> 16) & (buckets.length - 1);
    }
}
