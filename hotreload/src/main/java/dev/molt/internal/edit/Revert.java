package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.world.LiveWorld;
import java.util.Objects;
import java.util.Set;

/** Gives one live instance its prefab's values in place of some overrides. */
public final class Revert {
    private final LiveWorld world;
    private final StoredNames names;
    private final LiveInstance instance;

    private Revert(LiveWorld world, LiveActor member) {
        this.world = world;
        names = new StoredNames(world.context().scripts());
        instance = new LiveInstance(world, names, LiveInstance.membersAround(member));
    }

    public static void one(LiveWorld world, OverrideChoice choice) {
        Revert revert = new Revert(world, choice.actor());
        world.lifecycle().deferringRemovals(() -> revert.drop(choice));
        revert.instance.finish();
    }

    /**
     * Reverts all overrides of the actor and its descendants, as {@link OverrideChoice#allUnder} lists them, and brings
     * back the prefab's children that were destroyed.
     */
    public static void allUnder(LiveWorld world, LiveActor top) {
        Revert revert = new Revert(world, top);
        PrefabLink link = requireNonNull(top.link());
        Prefab prefab = requireNonNull(link.prefab());
        Set<Integer> under =
                prefab.scene().subtree(requireNonNull(link.part()).data().id());
        world.lifecycle().deferringRemovals(() -> OverrideChoice.allUnder(top).forEach(revert::drop));
        revert.instance.addParts(
                prefab.placed().stream()
                        .filter(part -> under.contains(part.data().id()))
                        .toList(),
                link,
                prefab);
        revert.instance.finish();
    }

    private void drop(OverrideChoice choice) {
        LiveActor actor = choice.actor();
        ActorData base = requireNonNull(choice.link().part()).data();
        choice.unmark();
        LiveInstance.takeAttributes(actor, base, choice.attributes());
        choice.values().forEach((slot, chosen) -> {
            ComponentData ofPrefab = names.componentOf(base, slot.scriptName());
            if (ofPrefab != null) {
                instance.reset(slot, names.today(ofPrefab), chosen);
            }
        });
        choice.scripts().stream().map(actor::slot).filter(Objects::nonNull).forEach(world.lifecycle()::remove);
        base.components().stream()
                .filter(each -> choice.scripts().stream().anyMatch(script -> names.isSameScript(script, each.script())))
                .forEach(each -> instance.addComponent(actor, names.today(each)));
    }
}
