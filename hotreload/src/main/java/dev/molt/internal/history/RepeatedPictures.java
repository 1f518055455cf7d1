package dev.molt.internal.history;

import dev.molt.internal.core.render.DryRun;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.CodeVersion;
import java.util.Arrays;

/**
 * Remembers between which frames a picture was drawn, so that a jump can call {@code draw} at the same points. That
 * matters if {@code draw} changes the game's state, for example by adding a point to a trail.
 */
final class RepeatedPictures {
    /**
     * The most pictures between two frames that a jump draws again. A paused game goes on drawing, and so may have had
     * far more.
     */
    private static final int MOST_PICTURES = 8;

    private final LiveWorld world;
    private final DryRun dryRun;
    private final DrawEffects effects = new DrawEffects();

    /** For each frame, how many pictures were drawn after it. */
    private byte[] drawn = {};

    private long picturesSeen;
    private long repeats;

    RepeatedPictures(LiveWorld world) {
        this.world = world;
        dryRun = new DryRun(world, missingImage -> {});
        forgetLatest();
    }

    /**
     * Call it after a frame's first run. It notes how many pictures were drawn since the frame before. Returns whether
     * the frame needs a snapshot, because there were too many to repeat and they may have changed state.
     */
    boolean recordFrame(CodeVersion code) {
        int before = Math.toIntExact(world.frame() - 1);
        long count = world.context().drawTimes().picturesBegun() - picturesSeen;
        if (before >= drawn.length) {
            drawn = Arrays.copyOf(drawn, 2 * before + 1);
        }
        drawn[before] = (byte) Math.min(count, MOST_PICTURES);
        forgetLatest();
        return count > MOST_PICTURES && effects.mayChangeState(code);
    }

    /**
     * Discards the count of the pictures that were drawn since the last frame. Call it when the game has moved to
     * another frame, so that they are not counted for that one.
     */
    void forgetLatest() {
        picturesSeen = world.context().drawTimes().picturesBegun();
    }

    /**
     * Calls the components' {@code draw} as often as it was called after the present frame's first run, and paints
     * nothing. It does nothing if the {@code draw} methods in {@code code} cannot change the game's state.
     */
    void repeat(CodeVersion code) {
        int count = world.frame() < drawn.length ? drawn[(int) world.frame()] : 0;
        for (int i = 0; i < count && effects.mayChangeState(code); i++) {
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
