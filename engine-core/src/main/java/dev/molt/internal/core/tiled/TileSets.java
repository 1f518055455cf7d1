package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the tile sets of one map and its templates. */
final class TileSets {
    private static final int MAX_TILES = 1 << 20;

    private final Function<String, Node> files;
    private final Map<String, Map<Integer, Tile>> external = new HashMap<>();
    private long tilesRead;

    TileSets(Function<String, Node> files) {
        this.files = files;
    }

    /** The tiles by their numbers in the file that lists these sets. A number that no tile has gives null. */
    List<@Nullable Tile> number(List<Node> sets) {
        List<@Nullable Tile> numbered = new ArrayList<>();
        for (Node set : sets.stream()
                .sorted(Comparator.comparingInt(each -> each.atLeast(1, "firstgid")))
                .toList()) {
            int first = set.atLeast(1, "firstgid");
            // A set that has grown since the map was saved reaches into the next one's numbers.
            numbered.subList(Math.min(first, numbered.size()), numbered.size()).clear();
            Map<Integer, Tile> tiles = set.has("source")
                    ? external.computeIfAbsent(
                            set.path("source"), name -> read(files.apply(name).requireKind("tileset")))
                    : read(set);
            tiles.forEach((id, tile) -> {
                requireRoom(set, first + id);
                while (numbered.size() <= first + id) {
                    numbered.add(null);
                }
                numbered.set(first + id, tile);
            });
        }
        return Collections.unmodifiableList(numbered);
    }

    /** The tile that a cell or an object shows, or a refusal at {@code user}. */
    static Tile find(List<@Nullable Tile> tiles, int cell, Node user) {
        int number = cell & Tile.NUMBER;
        Tile tile = number < tiles.size() ? tiles.get(number) : null;
        if (tile == null) {
            throw user.refusal("no tile set has the tile " + number + ", which is used here. Replace it in Tiled.");
        }
        return tile;
    }

    private Map<Integer, Tile> read(Node set) {
        Map<Integer, Tile.Picture> pictures = cutSheet(set);
        List<Node> described = set.children("tiles");
        for (Node tile : described) {
            String image = tile.image();
            if (!image.isEmpty()) {
                int width = tile.atLeast(1, tile.has("width") ? "width" : "imagewidth");
                int height = tile.atLeast(1, tile.has("height") ? "height" : "imageheight");
                pictures.put(
                        tile.atLeast(0, "id"),
                        new Tile.Picture(image, tile.count("x", 0), tile.count("y", 0), width, height));
            }
        }
        Tile.Placing placing = placing(set);
        ObjectNode none = Json.object();
        Map<Integer, Tile> tiles = new HashMap<>();
        pictures.forEach((id, picture) -> tiles.put(id, new Tile(picture, placing, List.of(), "", none)));
        for (Node tile : described) {
            // Tiled keeps the descriptions of tiles that a smaller image has lost.
            tiles.computeIfPresent(
                    tile.atLeast(0, "id"),
                    (id, plain) -> new Tile(
                            plain.picture(), placing, frames(tile, pictures), tile.type(), CustomProperties.of(tile)));
        }
        return tiles;
    }

    private Map<Integer, Tile.Picture> cutSheet(Node set) {
        Map<Integer, Tile.Picture> pictures = new HashMap<>();
        String image = set.image();
        if (image.isEmpty()) {
            return pictures;
        }
        int width = set.atLeast(1, "tilewidth");
        int height = set.atLeast(1, "tileheight");
        int margin = set.count("margin", 0);
        int spacing = set.count("spacing", 0);
        int columns = set.count("columns", 0);
        if (columns == 0) {
            columns = Math.max(0, set.atLeast(1, "imagewidth") - margin + spacing) / (width + spacing);
        }
        long count = set.count("tilecount", 0);
        if (count == 0) {
            count = (long) columns * ((set.atLeast(1, "imageheight") - margin + spacing) / (height + spacing));
        }
        tilesRead += Math.max(0, count);
        requireRoom(set, tilesRead);
        for (int id = 0; id < count && columns > 0; id++) {
            int x = margin + id % columns * (width + spacing);
            int y = margin + id / columns * (height + spacing);
            pictures.put(id, new Tile.Picture(image, x, y, width, height));
        }
        return pictures;
    }

    private static Tile.Placing placing(Node set) {
        String anchor = set.choice(
                        "objectalignment",
                        "object alignment",
                        "unspecified topleft top topright left center right bottomleft bottom bottomright"
                                .split(" ", -1))
                .replace("unspecified", "bottomleft");
        return new Tile.Placing(
                set.child("tileoffset").integer("x"),
                set.child("tileoffset").integer("y"),
                anchor.endsWith("left") ? 0 : anchor.endsWith("right") ? 1 : 0.5f,
                anchor.startsWith("top") ? 0 : anchor.startsWith("bottom") ? 1 : 0.5f,
                set.choice("tilerendersize", "tile render size", "tile", "grid").equals("grid"),
                !set.choice("fillmode", "fill mode", "stretch", "preserve-aspect-fit")
                        .equals("stretch"));
    }

    private static List<Tile.Frame> frames(Node tile, Map<Integer, Tile.Picture> pictures) {
        List<Tile.Frame> frames = new ArrayList<>();
        long end = 0;
        for (Node frame : tile.children("animation")) {
            int id = frame.atLeast(0, "tileid");
            Tile.Picture picture = pictures.get(id);
            if (picture == null) {
                throw frame.refusal(
                        "the animation shows the tile " + id + ", which the set lacks. Replace it in Tiled.");
            }
            end += frame.atLeast(0, "duration");
            frames.add(new Tile.Frame(picture, end));
        }
        return List.copyOf(frames);
    }

    private static void requireRoom(Node set, long tiles) {
        if (tiles > MAX_TILES) {
            throw set.refusal("the tile sets have more than 1,048,576 tiles, which is the limit. Use smaller ones.");
        }
    }
}
