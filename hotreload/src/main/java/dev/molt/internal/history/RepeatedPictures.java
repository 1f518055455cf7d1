package dev.molt.internal.history;

import dev.molt.internal.core.render.DryRun;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.CodeVersion;
import java.util.BitSet;

/**
 * Remembers between which frames a picture was drawn, so that a jump can call {@code draw} at the same points. That
 * matters if {@code draw} changes the game's state, for example by adding a point to a trail.
 */
final class RepeatedPictures {
    private final LiveWorld world;
    private final DryRun dryRun;
    private final DrawEffects effects = new DrawEffects();

    /** Has a bit for each frame after which at least one picture was drawn. */
    private final BitSet drawn = new BitSet();

    private long picturesSeen;
    private long repeats;

    RepeatedPictures(LiveWorld world) {
        this.world = world;
        dryRun = new DryRun(world, missingImage -> {});
        forgetLatest();
    }

    /** Call it after a frame's first run. It notes whether a picture was drawn since the frame before. */
    void recordFrame() {
        drawn.set(
                Math.toIntExact(world.frame() - 1), world.context().drawTimes().picturesBegun() != picturesSeen);
        forgetLatest();
    }

    /** Call it when the game has moved to another frame, to which the pictures so far do not belong. */
    void forgetLatest() {
        picturesSeen = world.context().drawTimes().picturesBegun();
    }

    /** Draws the present frame without painting, if it was drawn in its first run and that code may change state. */
    void repeat(CodeVersion code) {
        if (drawn.get(Math.toIntExact(world.frame())) && effects.mayChangeState(code)) {
            repeats++;
            draw();
        }
    }

    /** How often {@link #repeat} has drawn. */
    long repeats() {
        return repeats;
    }

    /** Calls each component's {@code draw}, paints nothing, and logs nothing. */
    void draw() {
        world.log().muting(dryRun::draw);
    }
}
