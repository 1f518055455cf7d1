package dev.molt.internal.core.session;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.render.DryRun;
import dev.molt.internal.core.sheet.SpriteSheet;
import dev.molt.internal.core.tiled.MapCheck;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.kit.Sprite;
import dev.molt.kit.TileMap;
import java.util.HashSet;
import java.util.Set;

/**
 * Checks a run with {@code --frames} for problems that a player would see but that throw no exception, such as a
 * missing image or prefab. Each problem is logged once, as an error.
 */
public final class FrameChecks {
    private final LiveWorld world;
    private final DryRun dryRun;
    private final Set<String> problems = new HashSet<>();
    private final Set<String> checkedMaps = new HashSet<>();
    private final Set<String> checkedSheets = new HashSet<>();
    private int scenesLoaded;

    public FrameChecks(LiveWorld world) {
        this.world = world;
        dryRun = new DryRun(world, this::reportUnusable);
    }

    /** Whether the run has had no problem, such as a missing image or prefab, and no script has thrown. */
    public boolean passed() {
        return problems.isEmpty() && world.faults().failures() == 0;
    }

    /**
     * Reports missing prefabs and scripts, and unusable sheets and maps. It visits every actor, so it is called only
     * after a scene is loaded.
     */
    void checkScene() {
        for (LiveActor actor : world.actors().list()) {
            if (actor.isPlaceholder()) {
                report("The actor '" + actor.name() + "' lacks its prefab.");
            }
        }
        checkComponents();
    }

    void checkFrame() {
        if (scenesLoaded != world.scenes().loaded().size()) {
            scenesLoaded = world.scenes().loaded().size();
            checkScene();
        } else {
            checkComponents();
        }
        if (!world.quitWanted()) {
            dryRun.draw();
        }
    }

    private void checkComponents() {
        for (Slot slot : world.pools().parked()) {
            // A slot has no component if its script is missing, or if its constructor threw. In the second case the
            // slot is suspended, and the error has already been logged.
            if (slot.component() == null && slot.suspension() == null) {
                report("The game lacks the script " + slot.scriptName() + ".");
            }
        }
        for (Sprite shown : world.all(Sprite.class)) {
            if (SpriteSheet.isExport(shown.sheet)
                    && checkedSheets.add(shown.sheet)
                    && world.context().sheets().load(world, shown.sheet) == null) {
                reportUnusable(shown.sheet);
            }
        }
        for (TileMap shown : world.all(TileMap.class)) {
            if (shown.map != null && !shown.map.isEmpty() && checkedMaps.add(shown.map)) {
                MapCheck.errors(world.context().project(), shown.map).forEach(this::report);
            }
        }
    }

    private void reportUnusable(String asset) {
        report("The game draws assets/" + asset + ", which cannot be shown.");
    }

    private void report(String problem) {
        if (problems.add(problem)) {
            world.log().error(problem);
        }
    }
}
