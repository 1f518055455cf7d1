package dev.molt.internal.core.sheet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.report.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds a sheet's animations: Aseprite's tags, TexturePacker's lists, and frames whose names end in a number. */
final class SheetAnimations {
    private static final List<String> DIRECTIONS = List.of("forward", "reverse", "pingpong", "pingpong_reverse");

    /** The largest repeat count of an animation. Aseprite stores that count in 16 bits. */
    private static final int MAX_REPEATS = 65_535;

    private record Numbered(long number, int frame) {}

    private final JsonFile file;
    private final List<SheetFrame> frames;
    private final Map<String, FrameSequence> animations = new LinkedHashMap<>();
    private final Map<String, Integer> framesByName = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    SheetAnimations(JsonFile file, List<SheetFrame> frames) {
        this.file = file;
        this.frames = frames;
    }

    SpriteSheet read(Members root) {
        IntStream.range(0, frames.size())
                .forEach(i -> framesByName.putIfAbsent(frames.get(i).name(), i));
        IntStream.range(0, frames.size())
                .forEach(i -> framesByName.putIfAbsent(
                        FrameName.withoutExtension(frames.get(i).name()), i));
        framesByName.remove("");

        for (Members tag : root.object("meta").objects("frameTags")) {
            String name = tag.get("name", JsonNode::asText, "");
            if (name.isEmpty()) {
                warn(tag.problem("name", "this tag has no name, so it cannot be played. Name it."));
            } else if (animations.containsKey(name)) {
                warn(tag.problem(
                        "name",
                        "an earlier tag is also called '" + name + "', and is the one that plays. Rename one."));
            } else {
                add(name, () -> readTag(tag));
            }
        }
        Members lists = root.object("animations");
        lists.keys().forEach(name -> add(name, () -> lists.require(name, this::readList)));
        addNumbered();

        Map<String, FrameSequence> stills = new HashMap<>();
        framesByName.forEach((name, frame) -> stills.put(name, FrameSequence.of(frames, frame)));
        return new SpriteSheet(
                frames,
                Collections.unmodifiableMap(animations),
                Collections.unmodifiableMap(stills),
                List.copyOf(warnings));
    }

    /**
     * Adds the animation that {@code reader} reads. If its data is invalid, this adds a warning, and a stand-in that
     * shows the sheet's first frame. A script that plays the animation then gets no second error about an unknown name.
     */
    private void add(String name, Supplier<FrameSequence> reader) {
        try {
            animations.put(name, reader.get());
        } catch (BadValue problem) {
            warnings.add(file.describe(problem) + " '" + name
                    + "' shows the sheet's first frame until you export it again.");
            animations.put(name, new FrameSequence(frames, new int[] {0}, 1, false));
        }
    }

    private void warn(BadValue problem) {
        warnings.add(file.describe(problem));
    }

    private FrameSequence readTag(Members tag) {
        int from = tag.require("from", json -> (int) Scalars.whole(json, 0, frames.size() - 1));
        int to = tag.require("to", json -> (int) Scalars.whole(json, from, frames.size() - 1));
        String direction = tag.get("direction", Scalars::text, "forward");
        if (!DIRECTIONS.contains(direction)) {
            throw tag.problem("direction", "'" + Wording.shorten(direction) + "' is none of " + DIRECTIONS + ".");
        }
        int repeats = tag.get("repeat", SheetAnimations::readRepeats, 0);

        // A ping-pong shows its two end frames once for each turn: 0 1 2 1, and then 0 again.
        int count = to - from + 1;
        boolean bounces = direction.startsWith("pingpong") && count > 1;
        int[] cycle = IntStream.range(0, bounces ? 2 * count - 2 : count)
                .map(step -> step < count ? step : 2 * count - 2 - step)
                .map(step -> direction.endsWith("reverse") ? to - step : from + step)
                .toArray();
        // As in Aseprite, a ping-pong's forward run counts as one repeat, and its backward run as another.
        long steps = bounces ? 1 + (repeats == 0 ? 2L : repeats) * (count - 1) : (long) Math.max(1, repeats) * count;
        return new FrameSequence(frames, cycle, steps, repeats == 0);
    }

    /** Reads a tag's repeat count, which Aseprite writes as a string. */
    private static int readRepeats(JsonNode json) {
        int repeats = json.asInt(-1);
        if (repeats < 0 || repeats > MAX_REPEATS) {
            throw BadValue.expected("a whole number from 0 to " + MAX_REPEATS, json);
        }
        return repeats;
    }

    private FrameSequence readList(JsonNode names) {
        if (Scalars.array(names).isEmpty()) {
            throw new BadValue("it has no frames.");
        }
        int[] cycle = new int[names.size()];
        for (int i = 0; i < cycle.length; i++) {
            Integer frame = framesByName.get(names.get(i).asText());
            if (frame == null) {
                throw BadValue.expected("the name of a frame in this file", names.get(i))
                        .under(i);
            }
            cycle[i] = frame;
        }
        return FrameSequence.of(frames, cycle);
    }

    /**
     * Makes an animation of each group of frames whose names differ only in a final number, such as {@code run1} and
     * {@code run2}. The frames are sorted by that number, as a packer may list them in any order.
     */
    private void addNumbered() {
        Map<String, List<Numbered>> groups = new LinkedHashMap<>();
        for (int i = 0; i < frames.size(); i++) {
            FrameName name = FrameName.parse(frames.get(i).name());
            if (name != null) {
                groups.computeIfAbsent(name.stem().isEmpty() ? sheetName() : name.stem(), unused -> new ArrayList<>())
                        .add(new Numbered(name.number(), i));
            }
        }
        groups.forEach((name, group) -> animations.putIfAbsent(
                name,
                FrameSequence.of(
                        frames,
                        group.stream()
                                .sorted(Comparator.comparingLong(Numbered::number))
                                .mapToInt(Numbered::frame)
                                .toArray())));
    }

    private String sheetName() {
        return file.name().replaceAll(".*/|\\.[^./]*$", "");
    }
}
