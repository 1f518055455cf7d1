package dev.molt.internal.edit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.hook.EditListener;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.world.LiveWorld;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Tells each {@link EditListener} which of its properties an edit has changed. */
public final class EditNotices {
    private EditNotices() {}

    public static boolean hasListeners(LiveWorld world) {
        return world.pools().first(EditListener.class) != null;
    }

    /**
     * Calls {@code onEdited} for each property that these changes have altered, and returns whether any listener was
     * called. A component that the changes created is skipped, as it gets {@code onCreated}.
     */
    public static boolean send(LiveWorld world, List<ActorChange> changes) {
        boolean sent = false;
        StoredNames names = new StoredNames(world.context().scripts());
        for (ActorChange change : changes.isEmpty() || !hasListeners(world) ? List.<ActorChange>of() : changes) {
            LiveActor actor = world.actors().withId(change.id());
            if (actor == null || change.before() == null || change.after() == null) {
                continue;
            }
            for (Slot slot : actor.slots()) {
                ComponentData before = names.componentOf(change.before().data(), slot.scriptName());
                ComponentData after = names.componentOf(change.after().data(), slot.scriptName());
                if (before != null && after != null) {
                    sent |= send(
                            world,
                            slot,
                            differingKeys(
                                    names.today(before).values(),
                                    names.today(after).values()));
                }
            }
        }
        return sent;
    }

    static boolean send(LiveWorld world, Slot slot, Collection<String> properties) {
        boolean listens = slot.component() instanceof EditListener && !properties.isEmpty();
        for (String property : listens ? properties : List.<String>of()) {
            world.lifecycle()
                    .callLikeOnCreated(slot, "onEdited", component -> ((EditListener) component).onEdited(property));
        }
        return listens;
    }

    private static List<String> differingKeys(ObjectNode before, ObjectNode after) {
        return after.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !Json.same(before.get(key), after.get(key)))
                .toList();
    }
}
