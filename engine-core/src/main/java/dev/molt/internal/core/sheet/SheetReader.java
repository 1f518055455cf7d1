package dev.molt.internal.core.sheet;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.sheet.SheetFrame.Area;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.joml.Vector2f;

/**
 * Reads an exported sheet: the hash and array forms that Aseprite and TexturePacker share, and TexturePacker's form for
 * Phaser, which lists several images.
 */
public final class SheetReader {
    private final String asset;
    private final List<SheetFrame> frames = new ArrayList<>();

    /** The pivots of an Aseprite slice in pixels, each keyed by the first frame to which it applies. */
    private final NavigableMap<Integer, Vector2f> slicePivots = new TreeMap<>();

    private SheetReader(String asset) {
        this.asset = asset;
    }

    /** Parses a sheet. If its frames cannot be used, throws a {@link dev.molt.MoltException} with line and cause. */
    public static SpriteSheet read(String asset, byte[] content) {
        JsonFile file = new JsonFile("assets/" + asset, content);
        try {
            Members root = Members.open(file.root());
            List<SheetFrame> frames = new SheetReader(asset).readFrames(root);
            return new SheetAnimations(file, frames).read(root);
        } catch (BadValue problem) {
            throw file.refusal(problem);
        }
    }

    private List<SheetFrame> readFrames(Members root) {
        Members meta = root.object("meta");
        meta.objects("slices").forEach(this::readSlice);
        if (root.has("textures")) {
            root.objects("textures").forEach(page -> readPage(page, imageOf(page)));
        } else if (root.has("frames")) {
            readPage(root, imageOf(meta));
        }
        if (frames.isEmpty()) {
            throw new BadValue(
                    "it has no \"frames\". Export the sheet from Aseprite or TexturePacker, as a JSON hash or array.");
        }
        return List.copyOf(frames);
    }

    /**
     * Reads the pivots (the frames' origins) of an Aseprite slice, which is a named region of the sprite, into
     * {@link #slicePivots}. Only the first slice that has pivots counts.
     */
    private void readSlice(Members slice) {
        if (!slicePivots.isEmpty()) {
            return;
        }
        for (Members key : slice.objects("keys")) {
            if (key.has("pivot")) {
                slicePivots.put(
                        key.get("frame", Scalars::integer, 0),
                        point(key.object("bounds")).add(point(key.object("pivot"))));
            }
        }
    }

    private void readPage(Members page, String image) {
        if (page.require("frames", JsonNode::isArray)) {
            for (Members entry : page.objects("frames")) {
                frames.add(readFrame(entry.get("filename", JsonNode::asText, ""), entry, image));
            }
        } else {
            Members byName = page.object("frames");
            inOrder(byName).forEach(name -> frames.add(readFrame(name, byName.object(name), image)));
        }
    }

    /**
     * Returns the frames' names in playing order. Aseprite's tags refer to frames by position, but a JSON formatter
     * that sorts keys puts {@code hero 10} before {@code hero 2}. So Aseprite's frames are sorted by number if their
     * names differ only in that number. Otherwise the file's order is kept.
     */
    private static List<String> inOrder(Members byName) {
        List<String> keys = byName.keys();
        Map<String, FrameName> names = new HashMap<>();
        for (String key : keys) {
            FrameName name = FrameName.parse(key);
            if (name == null || !byName.object(key).has("duration")) {
                return keys;
            }
            names.put(key, name);
        }
        if (names.values().stream().map(FrameName::stem).distinct().count() > 1) {
            return keys;
        }
        return keys.stream()
                .sorted(Comparator.comparingLong(
                        key -> requireNonNull(names.get(key)).number()))
                .toList();
    }

    private SheetFrame readFrame(String name, Members entry, String image) {
        entry.require("frame", Scalars::object);
        Vector2f corner = point(entry.object("frame"));
        Vector2f size = size(entry.object("frame"));
        Vector2f offset = entry.has("spriteSourceSize") ? point(entry.object("spriteSourceSize")) : new Vector2f();
        Vector2f full = entry.has("sourceSize") ? size(entry.object("sourceSize")) : size;
        Vector2f pivot = pivotOf(entry, full);
        return new SheetFrame(
                name,
                image,
                new Area(corner.x, corner.y, size.x, size.y),
                entry.get("rotated", Scalars::truth, false),
                new Area(-offset.x, -offset.y, full.x, full.y),
                pivot.x,
                pivot.y,
                entry.get("duration", json -> (int) Scalars.whole(json, 0, Integer.MAX_VALUE), 0));
    }

    private Vector2f pivotOf(Members entry, Vector2f full) {
        if (entry.has("pivot") || entry.has("anchor")) {
            return point(entry.object(entry.has("pivot") ? "pivot" : "anchor"));
        }
        var ofSlice = slicePivots.floorEntry(frames.size());
        return ofSlice == null || full.x == 0 || full.y == 0
                ? new Vector2f(0.5f)
                : ofSlice.getValue().div(full, new Vector2f());
    }

    /**
     * Returns the name in assets/ of the image that {@code holder}'s "image" key refers to. If the path is absolute, as
     * older versions of Aseprite write it, or leads out of assets/, the file is expected in the sheet's own folder.
     */
    private String imageOf(Members holder) {
        String written = holder.get("image", Scalars::text, "").replace('\\', '/');
        if (written.isEmpty()) {
            return asset.replaceFirst("\\.[^.]*$", ".png");
        }
        String folder = asset.substring(0, asset.lastIndexOf('/') + 1);
        String beside = folder + written.substring(written.lastIndexOf('/') + 1);
        if (written.startsWith("/") || written.contains(":")) {
            return beside;
        }
        Deque<String> path = new ArrayDeque<>();
        for (String step : (folder + written).split("/+", -1)) {
            if (step.equals("..")) {
                if (path.pollLast() == null) {
                    return beside;
                }
            } else if (!step.equals(".")) {
                path.add(step);
            }
        }
        return String.join("/", path);
    }

    private static Vector2f point(Members point) {
        return new Vector2f(point.require("x", SheetReader::finite), point.require("y", SheetReader::finite));
    }

    private static Vector2f size(Members size) {
        return new Vector2f(size.require("w", SheetReader::side), size.require("h", SheetReader::side));
    }

    private static float finite(JsonNode json) {
        float number = Scalars.single(json);
        if (!Float.isFinite(number)) {
            throw BadValue.expected("a finite number", json);
        }
        return number;
    }

    private static float side(JsonNode json) {
        if (finite(json) < 0) {
            throw BadValue.expected("a size of 0 or more", json);
        }
        return json.floatValue();
    }
}
