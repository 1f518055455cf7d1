package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.keys.UnknownAction;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.AssetNotices;
import dev.molt.internal.core.world.LiveWorld;
import java.util.List;

/** Applies saved prefabs, assets, input actions and the open scene's file to a live world. */
public final class SavedFiles {
    private SavedFiles() {}

    /** Calls {@code onAssetChanged} for the assets whose changes the scripts have not seen yet. */
    public static void applyAssets(Session session) {
        notifyOfAssets(session);
        session.noteSavedFiles();
    }

    /**
     * Applies the newest input actions, prefabs, open scene and assets to the world. Call it after a jump in time,
     * which restores the older versions that the frame was first played with.
     */
    public static void applyAfterJump(Session session) {
        updateActions(session);
        updatePrefabs(session);
        notifyOfAssets(session);
    }

    /** Applies the settings from molt.json that do not wait for the next play. */
    public static void applyInputSettings(Session session) {
        session.world().context().rereadInputSettings();
        updateActions(session);
        session.noteSavedFiles();
    }

    private static void updateActions(Session session) {
        LiveWorld world = session.world();
        if (!world.input()
                .declaredActions()
                .equals(world.context().settings().input().actions())) {
            session.applyFileChange("the actions", () -> {
                world.readActions();
                resumeThoseThatLackedAnAction(world);
            });
        }
    }

    /**
     * Resumes the components that were suspended for using an unknown input action. A script that uses a new action is
     * often saved before the molt.json that lists it.
     */
    private static void resumeThoseThatLackedAnAction(LiveWorld world) {
        List<Slot> slots = world.faults().suspended().stream()
                .filter(slot ->
                        requireNonNull(slot.suspension()).failure().kind().equals(UnknownAction.class.getName()))
                .toList();
        slots.forEach(world.scenes().loader()::resume);
        slots.forEach(world.lifecycle()::callOnCreated);
    }

    private static void notifyOfAssets(Session session) {
        AssetNotices notices = session.world().assetNotices();
        if (notices.isDue()) {
            session.applyFileChange("assets", notices::notifyListeners);
        }
    }

    /**
     * Updates the prefab instances to match their files, and during play the open scene to match its own. Its cost
     * grows with the world, even if nothing has changed.
     */
    public static void applyPrefabs(Session session) {
        updatePrefabs(session);
        session.noteSavedFiles();
    }

    private static void updatePrefabs(Session session) {
        updateInstances(session);
        if (session.state() != PlayState.STOPPED && new SceneUpdate(session).isDue()) {
            session.applyFileChange("the open scene", () -> new SceneUpdate(session).run());
        }
    }

    private static void updateInstances(Session session) {
        LiveWorld world = session.world();
        boolean inPlay = session.state() != PlayState.STOPPED;
        InstanceUpdate update = new InstanceUpdate(world, inPlay);
        boolean placesMore = MapObjectUpdates.canPlaceMore(world);
        if (!update.isDue() && !placesMore) {
            return;
        } else if (inPlay) {
            session.applyFileChange("prefabs", () -> {
                new InstanceUpdate(world, true).run();
                if (placesMore) {
                    MapObjectUpdates.placeMissing(world);
                }
            });
            return;
        } else if (update.changesOnlyValues() && !placesMore) {
            update.run();
        } else {
            session.open(
                    world.scenes().prefabs().expand(world.scenes().capture().scene(), world.actors()::freshId));
        }
        session.events().redraw();
    }
}
