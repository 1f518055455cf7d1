package dev.molt.internal.control.document;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.ActorChange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds what an edit changes, by comparing the concerned actors' serialized data before and after it. */
final class EditRecorder {
    private final LiveWorld world;
    private final long mark;
    private final Map<LiveActor, ActorChange.@Nullable ActorState> before = new LinkedHashMap<>();

    final List<SideEdit> sideEdits = new ArrayList<>();

    EditRecorder(LiveWorld world, Collection<LiveActor> concerned) {
        this.world = world;
        mark = world.actors().mark();

        for (LiveActor actor : concerned) {
            if (!before.containsKey(actor)) {
                before.put(actor, actor.order() < mark ? ActorChange.stateOf(world, actor) : null);
            }
        }
    }

    /**
     * Records that the edit has created these actors. Call it for actors that were inserted in the middle of the scene,
     * as {@link #changes} is only sure to find the new actors at the scene's end.
     */
    void includeNew(Collection<LiveActor> made) {
        made.stream().filter(actor -> !before.containsKey(actor)).forEach(actor -> before.put(actor, null));
    }

    /** Returns the changes in scene order, including every actor that the edit has made. */
    List<ActorChange> changes() {
        Set<LiveActor> actors = new TreeSet<>(Comparator.comparingLong(LiveActor::order));
        actors.addAll(before.keySet());
        actors.addAll(world.actors().madeSince(mark));
        List<ActorChange> changes = new ArrayList<>();
        for (LiveActor actor : actors) {
            ActorChange.ActorState was = before.get(actor);
            ActorChange.ActorState now = ActorChange.stateOf(world, actor);
            if (was == null || now == null ? was != now : !was.data().sameAs(now.data())) {
                changes.add(new ActorChange(actor.id(), was, now));
            }
        }
        return changes;
    }
}
