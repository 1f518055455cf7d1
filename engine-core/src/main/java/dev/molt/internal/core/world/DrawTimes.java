package dev.molt.internal.core.world;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How long the game thread took to draw the latest pictures, in all and for each script. */
@NotRewound
public final class DrawTimes {
    /**
     * To time each script, the painter reads the clock whenever the next component belongs to another script than the
     * last. If a picture has more such switches than this, that would slow the drawing, so only some pictures are
     * timed.
     */
    private static final int FEW_CHANGES = 256;

    /**
     * If pictures have more than {@link #FEW_CHANGES} switches between scripts, only one picture in this many is timed
     * script by script.
     */
    private static final int SAMPLE_INTERVAL = 16;

    private static final int SAMPLES_PER_SCRIPT = 31;

    private static final class ScriptTimes {
        final FrameTimes latest = new FrameTimes(SAMPLES_PER_SCRIPT);
        long inThisPicture;
    }

    private final FrameTimes pictures = new FrameTimes(1000);
    private final Map<String, ScriptTimes> byName = new HashMap<>();
    private final List<ScriptTimes> scripts = new ArrayList<>();
    private @Nullable ScriptTimes current;
    private boolean measuresScripts;
    private int changes;
    private int unmeasuredPictures;
    private long pictureBegan;
    private long scriptBegan;

    private final FrameTimes submissions = new FrameTimes(1000);
    private int drawCalls;
    private long picturesBegun;

    public void beginPicture() {
        picturesBegun++;
        measuresScripts = changes <= FEW_CHANGES || ++unmeasuredPictures == SAMPLE_INTERVAL;
        if (measuresScripts) {
            changes = 0;
            unmeasuredPictures = 0;
        }
        pictureBegan = System.nanoTime();
    }

    /** Whether the current picture is timed script by script. If so, the painter must call {@link #beginScript}. */
    public boolean measuresScripts() {
        return measuresScripts;
    }

    /** Charges the time from now on to that script. */
    public void beginScript(String name) {
        endScript();
        changes++;
        current = byName.get(name);
        if (current == null) {
            current = new ScriptTimes();
            byName.put(name, current);
            scripts.add(current);
        }
    }

    public void endPicture() {
        endScript();
        pictures.add(scriptBegan - pictureBegan);
        for (int i = 0; measuresScripts && i < scripts.size(); i++) {
            ScriptTimes script = scripts.get(i);
            script.latest.add(script.inThisPicture);
            script.inThisPicture = 0;
        }
        measuresScripts = false;
        current = null;
    }

    /**
     * Records how long the window's thread took to submit an earlier picture to the GPU, and in how many draw calls.
     */
    public void addSubmission(long nanos, int calls) {
        submissions.add(nanos);
        drawCalls = calls;
    }

    /** How many pictures of this world have been drawn. The count never goes down. */
    public long picturesBegun() {
        return picturesBegun;
    }

    public FrameTimes pictures() {
        return pictures;
    }

    /**
     * Returns how long the window's thread took to submit each of the latest pictures to the GPU. It is empty with any
     * other back end.
     */
    public FrameTimes submissions() {
        return submissions;
    }

    /** The GPU window's draw calls in its latest picture. */
    public int drawCalls() {
        return drawCalls;
    }

    /** The median nanoseconds that all instances of the script took in the latest pictures. */
    public long nanosOf(String script) {
        ScriptTimes times = byName.get(script);
        return times == null ? 0 : times.latest.percentile(50);
    }

    void clear() {
        pictures.clear();
        submissions.clear();
        byName.clear();
        scripts.clear();
        changes = 0;
    }

    private void endScript() {
        long now = System.nanoTime();
        if (current != null) {
            current.inThisPicture += now - scriptBegan;
        }
        scriptBegan = now;
    }
}
