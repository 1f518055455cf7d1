package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.input.AxisValues;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.keys.PadNames;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Reads and writes the stick and trigger positions in a replay file. A stick changes in nearly every frame, so each
 * axis is stored compactly, as one {@link PackedBytes} string. For each change, the bytes hold an int (the frames since
 * the previous change) and a float (the new value).
 */
final class AxisTracks {
    private static final int CHANGE_BYTES = Integer.BYTES + Float.BYTES;

    private record Change(int axis, float value) {}

    private AxisTracks() {}

    /** Returns an object with a member for each axis that has moved. */
    static ObjectNode write(InputLog input) {
        ObjectNode tracks = Json.object();
        ByteBuffer track = ByteBuffer.allocate(CHANGE_BYTES * input.entries().size());
        for (int axis = 0; axis < PadNames.AXES.size(); axis++) {
            track.clear();
            long frame = 0;
            float value = 0;
            for (InputLog.Entry entry : input.entries()) {
                if (entry.input().axes().get(axis) != value) {
                    value = entry.input().axes().get(axis);
                    track.putInt(Math.toIntExact(entry.frame() - frame)).putFloat(value);
                    frame = entry.frame();
                }
            }
            if (track.position() > 0) {
                tracks.put(PadNames.AXES.get(axis), PackedBytes.pack(Arrays.copyOf(track.array(), track.position())));
            }
        }
        return tracks;
    }

    /**
     * Returns a copy of {@code input} with the stick and trigger positions from {@code tracks} added. The given input
     * holds the rest of the replay, and must have no axis movement of its own.
     */
    static InputLog read(JsonNode tracks, InputLog input) {
        SortedMap<Long, List<Change>> changes = new TreeMap<>();
        input.entries().forEach(entry -> changes.put(entry.frame(), new ArrayList<>()));
        Scalars.object(tracks).forEachEntry((name, track) -> {
            try {
                readTrack(name, ByteBuffer.wrap(PackedBytes.unpack(track)), input.frames(), changes);
            } catch (BadValue problem) {
                throw problem.under(name);
            }
        });
        InputLog merged = new InputLog();
        AxisValues axes = AxisValues.AT_REST;
        for (Map.Entry<Long, List<Change>> ofOneFrame : changes.entrySet()) {
            for (Change change : ofOneFrame.getValue()) {
                axes = axes.with(change.axis, change.value);
            }
            merged.extendTo(ofOneFrame.getKey());
            merged.add(input.at(ofOneFrame.getKey()).withAxes(axes));
        }
        merged.extendTo(input.frames());
        return merged;
    }

    private static void readTrack(String name, ByteBuffer track, long frames, Map<Long, List<Change>> changes) {
        if (track.remaining() % CHANGE_BYTES != 0) {
            throw PackedBytes.damaged();
        }
        long frame = 0;
        while (track.hasRemaining()) {
            frame += Integer.toUnsignedLong(track.getInt());
            if (frame >= frames) {
                throw new BadValue(
                        "frame " + frame + " lies beyond the replay's end. Restore the file, or record it again.");
            }
            float value = track.getFloat();
            changes.computeIfAbsent(frame, unused -> new ArrayList<>())
                    .add(new Change(PadNames.requireAxisValue(name, value), value));
        }
    }
}
