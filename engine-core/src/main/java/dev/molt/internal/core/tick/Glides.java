package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.Ease;
import dev.molt.FloatConsumer;
import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.world.Slot;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The motions that are playing, in arrays by their binding's index. Nearly every tick of a lerper only
 * moves a play on, and here that touches none of the lerper's objects. While a motion glides, this table has its elapsed time.
 *
 * <p>It also borrows a float channel's action, so that the collector packs the actions side by side.
 */
public final class Glides {
    /** Null where nothing glides. */
    private @Nullable FloatConsumer[] actions = {};

    private @Nullable FloatConsumer[] borrowed = {};
    private @Nullable Slot[] owners = {};
    private @Nullable Ease[] eases = {};
    private @Nullable Motion[] motions = {};
    private double[] elapsed = {};
    private double[] durations = {};
    private float[] starts = {};
    private float[] ends = {};
    private boolean[] backwards = {};

    /** Takes the job's motion over, if one is playing. */
    public void offer(int index, Slot owner, Job job) {
        Motion motion = job.playing();
        if (motion == null) {
            return;
        }
        if (index >= actions.length) {
            resize(Math.max(16, index + index / 2));
        }
        actions[index] = motion.channel;
        starts[index] = 0;
        ends[index] = 1;
        if (motion.channel instanceof FloatChannel channel) {
            borrow(index, channel);
        }
        owners[index] = owner;
        eases[index] = motion.ease;
        motions[index] = motion;
        elapsed[index] = motion.elapsed;
        durations[index] = motion.duration;
        backwards[index] = motion.isBackwards();
    }

    /** Lets time pass for the bindings from that index on. Returns the first that needs more, and has not changed, or else the end. */
    public int advance(int from, int end, double seconds, CallCursor cursor) {
        // A callback that binds may replace the arrays, which ends this loop.
        @Nullable FloatConsumer[] actions = this.actions;
        @Nullable Slot[] owners = this.owners;
        @Nullable Ease[] eases = this.eases;
        double[] elapsed = this.elapsed;
        double[] durations = this.durations;
        float[] starts = this.starts;
        float[] ends = this.ends;
        boolean[] backwards = this.backwards;
        int index = from;
        for (int last = Math.min(end, actions.length); index < last && actions == this.actions; index++) {
            FloatConsumer action = actions[index];
            double now = elapsed[index] + seconds;
            double duration = durations[index];
            if (action == null
                    || now <= Durations.TOLERANCE
                    || now >= duration - Durations.TOLERANCE
                    || !requireNonNull(owners[index]).runnable()) {
                break;
            }
            elapsed[index] = now;
            cursor.index = index;
            float fraction = Motion.fraction(requireNonNull(eases[index]), now / duration, backwards[index]);
            action.accept(Channel.lerp(starts[index], ends[index], fraction));
        }
        return index;
    }

    /** Hands the motion at that index, if there is one, back to its job. */
    public void release(int index) {
        Motion motion = index < motions.length ? motions[index] : null;
        if (motion != null) {
            motion.elapsed = elapsed[index];
            FloatConsumer action = borrowed[index];
            if (action != null) {
                ((FloatChannel) motion.channel).setOnUpdate(action);
            }
            borrowed[index] = null;
            actions[index] = null;
            owners[index] = null;
            motions[index] = null;
        }
    }

    private void borrow(int index, FloatChannel channel) {
        FloatConsumer action = channel.lend();
        if (action != null) {
            borrowed[index] = action;
            actions[index] = action instanceof ForwardingCallback relay
                            && relay.forwardingTarget() instanceof FloatConsumer target
                    ? target
                    : action;
            starts[index] = channel.from;
            ends[index] = channel.to;
        }
    }

    private void resize(int length) {
        borrowed = Arrays.copyOf(borrowed, length);
        actions = Arrays.copyOf(actions, length);
        owners = Arrays.copyOf(owners, length);
        eases = Arrays.copyOf(eases, length);
        motions = Arrays.copyOf(motions, length);
        elapsed = Arrays.copyOf(elapsed, length);
        durations = Arrays.copyOf(durations, length);
        starts = Arrays.copyOf(starts, length);
        ends = Arrays.copyOf(ends, length);
        backwards = Arrays.copyOf(backwards, length);
    }
}
