package dev.molt.internal.core.actor;

import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The live actors in order, with look-up by name and id in constant time. */
@Rewound
public final class ActorRegistry {
    /** The most actors that a world may hold. It stops a script that spawns endlessly before the heap is full. */
    public static final int LIMIT = 2_000_000;

    private final Map<String, LiveActor> oldestByName = new HashMap<>();

    /** The index by id is built on first use, so a game that never looks an actor up by id does not pay for it. */
    @NotCompared
    private @Nullable Map<Integer, LiveActor> byId;

    private final List<LiveActor> inserted = new ArrayList<>();
    private @Nullable LiveActor first;
    private @Nullable LiveActor last;
    private int count;
    private int highestId;

    @NotRewound
    private int highestReservedId;

    private long nextOrder;

    public int count() {
        return count;
    }

    /** Returns a copy of the list of actors, in the world's order. */
    public List<LiveActor> list() {
        List<LiveActor> all = new ArrayList<>(count);
        for (LiveActor actor = first; actor != null; actor = actor.next) {
            all.add(actor);
        }
        return all;
    }

    public @Nullable LiveActor oldestNamed(String name) {
        return oldestByName.get(name);
    }

    public @Nullable LiveActor withId(int id) {
        if (byId == null) {
            byId = list().stream().collect(Collectors.toMap(LiveActor::id, actor -> actor));
        }
        return byId.get(id);
    }

    /** Finds the actor for a name or {@code #id} that was typed in a command. It throws unless exactly one matches. */
    public LiveActor resolve(String nameOrId) {
        if (nameOrId.matches("#\\d{1,10}") && Long.parseLong(nameOrId.substring(1)) <= Integer.MAX_VALUE) {
            LiveActor actor = withId(Integer.parseInt(nameOrId.substring(1)));
            if (actor != null) {
                return actor;
            }
        }
        LiveActor oldest = oldestByName.get(nameOrId);
        if (oldest == null) {
            throw new MoltException("There is no actor '" + Wording.shorten(nameOrId) + "'."
                    + (count == 0
                            ? " The world is empty: spawn one."
                            : Wording.suggest(
                                    nameOrId,
                                    new TreeSet<>(
                                            list().stream().map(LiveActor::name).toList()))));
        }
        if (oldest.nextWithSameName != oldest) {
            List<String> ids = list().stream()
                    .filter(actor -> actor.name.equals(nameOrId))
                    .map(actor -> "#" + actor.id())
                    .toList();
            throw new MoltException(
                    "Several actors are named '" + nameOrId + "'. Use an id: " + Wording.list(ids) + ".");
        }
        return oldest;
    }

    /**
     * Makes sure that no new actor gets this id, even after the scene is rebuilt, because undo may bring its actor
     * back.
     */
    public void reserveId(int id) {
        highestReservedId = Math.max(highestReservedId, id);
    }

    /** Cancels all reservations of {@link #reserveId}, and returns the highest id that was reserved. */
    public int releaseIds() {
        int highest = highestReservedId;
        highestReservedId = 0;
        return highest;
    }

    public int freshId() {
        highestId = Math.max(highestId, highestReservedId) + 1;
        return highestId;
    }

    public LiveActor create(ActorWorld world, String name, int id) {
        LiveActor actor = link(world, name, id, last);
        enterName(actor);
        return actor;
    }

    /**
     * Creates an actor just after {@code predecessor}, or at the front if that is null. After a series of inserts, call
     * {@link #renumber} before any other method.
     */
    public void insert(ActorWorld world, String name, int id, @Nullable LiveActor predecessor) {
        inserted.add(link(world, name, id, predecessor));
    }

    /** Numbers the actors anew in list order, which {@link #insert} has left out of date. */
    public void renumber() {
        if (!inserted.isEmpty()) {
            nextOrder = 0;
            list().forEach(actor -> actor.order = nextOrder++);
            inserted.forEach(this::enterName);
            inserted.clear();
        }
    }

    public @Nullable LiveActor last() {
        return last;
    }

    /**
     * Returns the sequence number that the next new actor will get. Pass it to {@link #madeSince} later to find the
     * actors that were created in between.
     */
    public long mark() {
        return nextOrder;
    }

    /**
     * Returns the actors created since {@link #mark} returned this value, oldest first. The cost does not depend on the
     * number of older actors.
     */
    public List<LiveActor> madeSince(long mark) {
        Deque<LiveActor> made = new ArrayDeque<>();
        for (LiveActor actor = last; actor != null && actor.order >= mark; actor = actor.previous) {
            made.push(actor);
        }
        return List.copyOf(made);
    }

    private LiveActor link(ActorWorld world, String name, int id, @Nullable LiveActor predecessor) {
        if (count >= LIMIT) {
            throw new SpawnLimit(
                    "the world holds 2,000,000 actors, which is the limit, so spawning probably never ends");
        }
        LiveActor actor = new LiveActor(world, name, id, nextOrder++);
        // The map is updated first: it may run out of memory, and the list must then be unchanged.
        if (byId != null) {
            byId.put(id, actor);
        }
        join(actor, predecessor == null ? first : predecessor.next);
        join(predecessor, actor);
        count++;
        highestId = Math.max(highestId, id);
        return actor;
    }

    void remove(LiveActor actor) {
        actor.alive = false;
        join(actor.previous, actor.next);
        actor.previous = null;
        actor.next = null;
        leaveName(actor);
        if (byId != null) {
            byId.remove(actor.id());
        }
        count--;
    }

    void rename(LiveActor actor, String name) {
        if (actor.alive) {
            leaveName(actor);
        }
        actor.name = name;
        if (actor.alive) {
            enterName(actor);
        }
    }

    /**
     * Restarts the numbering of actors and of their ids. Ids from {@link #reserveId} stay reserved. Call it only once
     * every actor is gone.
     */
    public void clear() {
        byId = null;
        highestId = 0;
        nextOrder = 0;
    }

    private void join(@Nullable LiveActor left, @Nullable LiveActor right) {
        if (left == null) {
            first = right;
        } else {
            left.next = right;
        }
        if (right == null) {
            last = left;
        } else {
            right.previous = left;
        }
    }

    private void enterName(LiveActor actor) {
        LiveActor oldest = oldestByName.get(actor.name);
        if (oldest == null) {
            oldestByName.put(actor.name, actor);
            return;
        }
        LiveActor before = oldest.previousWithSameName;
        if (actor.order() < oldest.order()) {
            oldestByName.put(actor.name, actor);
        } else {
            while (before.order() > actor.order()) {
                before = before.previousWithSameName;
            }
        }
        actor.previousWithSameName = before;
        actor.nextWithSameName = before.nextWithSameName;
        before.nextWithSameName.previousWithSameName = actor;
        before.nextWithSameName = actor;
    }

    private void leaveName(LiveActor actor) {
        if (oldestByName.remove(actor.name, actor) && actor.nextWithSameName != actor) {
            oldestByName.put(actor.name, actor.nextWithSameName);
        }
        actor.previousWithSameName.nextWithSameName = actor.nextWithSameName;
        actor.nextWithSameName.previousWithSameName = actor.previousWithSameName;
        actor.previousWithSameName = actor;
        actor.nextWithSameName = actor;
    }
}
