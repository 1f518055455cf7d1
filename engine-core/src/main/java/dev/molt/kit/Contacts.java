package dev.molt.kit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Calls the {@link ContactListener}s when colliders begin or cease to overlap. Each contact is stored in both
 * colliders, and either can end it for both. So {@code onExit} is still called when one of them is disabled or
 * destroyed, and no longer gets updates.
 */
final class Contacts {
    private Contacts() {}

    /** Ends the collider's contacts that are over, and then begins its new ones, oldest first. */
    static void update(Collider collider) {
        boolean listens = collider.actor().get(ContactListener.class) != null;
        if (!listens && collider.contacts.isEmpty()) {
            return;
        }
        List<Collider> now = collider.overlapping();
        if (now.equals(collider.contacts)) {
            return;
        }
        List<Collider> ended = without(collider.contacts, now);
        List<Collider> begun = listens ? without(now, collider.contacts) : List.of();
        for (Collider other : ended) {
            collider.contacts.remove(other);
            other.contacts.remove(collider);
            collider.actor().send(ContactListener.class, "onExit", listener -> listener.onExit(other));
            other.actor().send(ContactListener.class, "onExit", listener -> listener.onExit(collider));
        }
        for (Collider other : begun) {
            // Test the overlap again, as an earlier callback may have destroyed, disabled or moved one of the
            // colliders. For example, a bullet that its first hit destroyed must not hit a second enemy.
            if (other.hasStarted && collider.overlaps(other)) {
                collider.contacts.add(other);
                other.contacts.add(collider);
                collider.actor().send(ContactListener.class, "onEnter", listener -> listener.onEnter(other));
                other.actor().send(ContactListener.class, "onEnter", listener -> listener.onEnter(collider));
            }
        }
    }

    private static List<Collider> without(List<Collider> colliders, List<Collider> leftOut) {
        Set<Collider> set = Collections.newSetFromMap(new IdentityHashMap<>(leftOut.size()));
        set.addAll(leftOut);
        List<Collider> rest = new ArrayList<>(colliders);
        rest.removeIf(set::contains);
        return rest;
    }
}
