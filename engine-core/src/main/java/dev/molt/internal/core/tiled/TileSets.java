package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.image.ImageSize;
import dev.molt.internal.core.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the tile sets of one map and its templates. */
final class TileSets {
    private static final int MAX_TILES = 1 << 20;

    private final MapFiles files;
    private final PropertyReader properties;
    private final Set<String> warnings;
    private final String defaultAnchor;
    private final Map<String, Map<Integer, Tile>> external = new HashMap<>();
    private long tilesRead;
    private boolean warnedOfMissingTile;

    TileSets(MapFiles files, Grid grid, PropertyReader properties, Set<String> warnings) {
        this.files = files;
        this.properties = properties;
        this.warnings = warnings;
        defaultAnchor = grid.isIsometric() ? "bottom" : "bottomleft";
    }

    /**
     * Reads the tile sets that a map or template lists. Returns their tiles, indexed by the number (Tiled's global id)
     * that this file uses for each. Unused numbers hold null.
     */
    List<@Nullable Tile> number(List<Node> sets) {
        List<@Nullable Tile> numbered = new ArrayList<>();
        for (Node set : sets.stream()
                .sorted(Comparator.comparingInt(each -> each.atLeast(1, "firstgid")))
                .toList()) {
            int first = set.atLeast(1, "firstgid");
            // If the previous set has grown since the map was saved, its numbers overlap this one's. This set wins.
            numbered.subList(Math.min(first, numbered.size()), numbered.size()).clear();
            Map<Integer, Tile> tiles = set.has("source")
                    ? external.computeIfAbsent(
                            set.path("source"), name -> read(files.open(name).requireKind("tileset")))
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

    /** The tile that a cell or an object shows; null if there is none. */
    static @Nullable Tile find(List<@Nullable Tile> tiles, int cell) {
        int number = cell & Tile.NUMBER;
        return number < tiles.size() ? tiles.get(number) : null;
    }

    /**
     * Returns the tile as {@link #find} does, for the layer or object {@code user} that shows it. It also adds the
     * tile's own warning, if it has one, and a warning for the map's first tile number that no tile set has.
     */
    @Nullable
    Tile use(List<@Nullable Tile> tiles, int cell, Node user) {
        Tile tile = find(tiles, cell);
        if (tile != null && tile.warning() != null) {
            warnings.add(tile.warning());
        } else if (tile == null && (cell & Tile.NUMBER) != 0 && !warnedOfMissingTile) {
            warnedOfMissingTile = true;
            warnings.add(user.located("no tile set has the tile " + (cell & Tile.NUMBER)
                    + ", which is used here. Such tiles are not drawn. Replace them in Tiled."));
        }
        return tile;
    }

    private Map<Integer, Tile> read(Node set) {
        Map<Integer, Tile.Picture> pictures = cutSheet(set);
        List<Node> described = set.children("tiles");
        for (Node tile : described) {
            MapImage image = tile.image();
            if (image != null) {
                pictures.put(tile.atLeast(0, "id"), pictureOf(tile, image, set));
            }
        }
        Tile.Placing placing = placing(set);
        ObjectNode none = Json.object();
        Map<Integer, Tile> tiles = new HashMap<>();
        pictures.forEach((id, picture) -> tiles.put(id, new Tile(picture, placing, List.of(), "", none, null)));
        for (Node tile : described) {
            // Tiled keeps entries for tiles that no longer exist after the image was made smaller. Skip those.
            tiles.computeIfPresent(
                    tile.atLeast(0, "id"),
                    (id, plain) -> new Tile(
                            plain.picture(),
                            placing,
                            frames(tile, pictures),
                            tile.type(),
                            properties.own(tile),
                            lostFrame(tile, pictures)));
        }
        return tiles;
    }

    /** Returns the picture of a tile that has its own image: the whole image, unless the tile gives a rectangle. */
    private Tile.Picture pictureOf(Node tile, MapImage image, Node set) {
        ImageSize whole = files.imageSize(image.asset())
                .orElseGet(() -> new ImageSize(
                        tile.count("imagewidth", set.count("tilewidth", 1)),
                        tile.count("imageheight", set.count("tileheight", 1))));
        return new Tile.Picture(
                image,
                tile.count("x", 0),
                tile.count("y", 0),
                Math.max(1, tile.count("width", whole.width())),
                Math.max(1, tile.count("height", whole.height())));
    }

    /**
     * Cuts the tile set's image into tiles by its present size, as Tiled does. The size and count in the file may be
     * outdated, so they are used only if the image is missing or broken.
     */
    private Map<Integer, Tile.Picture> cutSheet(Node set) {
        Map<Integer, Tile.Picture> pictures = new HashMap<>();
        MapImage image = set.image();
        if (image == null) {
            return pictures;
        }
        int width = set.atLeast(1, "tilewidth");
        int height = set.atLeast(1, "tileheight");
        int margin = set.count("margin", 0);
        int spacing = set.count("spacing", 0);
        Optional<ImageSize> measured = files.imageSize(image.asset());
        ImageSize size =
                measured.orElseGet(() -> new ImageSize(set.count("imagewidth", 0), set.count("imageheight", 0)));
        int columns = Math.max(0, size.width() - margin + spacing) / (width + spacing);
        long count = (long) columns * (Math.max(0, size.height() - margin + spacing) / (height + spacing));
        if (measured.isEmpty() && set.count("columns", 0) > 0 && set.has("tilecount")) {
            columns = set.count("columns", 0);
            count = set.count("tilecount", 0);
        } else if (measured.isEmpty() && count == 0) {
            warnings.add(set.located("the tile set's image assets/" + image.asset()
                    + " is missing or broken. Save a PNG, JPEG or GIF there."));
        }
        tilesRead += count;
        requireRoom(set, tilesRead);
        for (int id = 0; id < count; id++) {
            int x = margin + id % columns * (width + spacing);
            int y = margin + id / columns * (height + spacing);
            pictures.put(id, new Tile.Picture(image, x, y, width, height));
        }
        return pictures;
    }

    private Tile.Placing placing(Node set) {
        String anchor = set.choice(
                        "objectalignment",
                        "object alignment",
                        "unspecified topleft top topright left center right bottomleft bottom bottomright"
                                .split(" ", -1))
                .replace("unspecified", defaultAnchor);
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
            Tile.Picture picture = pictures.get(frame.atLeast(0, "tileid"));
            if (picture != null) {
                end += frame.atLeast(0, "duration");
                frames.add(new Tile.Frame(picture, end));
            }
        }
        return List.copyOf(frames);
    }

    private static @Nullable String lostFrame(Node tile, Map<Integer, Tile.Picture> pictures) {
        return tile.children("animation").stream()
                .filter(frame -> !pictures.containsKey(frame.atLeast(0, "tileid")))
                .findFirst()
                .map(frame -> frame.located("the animation shows the tile " + frame.atLeast(0, "tileid")
                        + ", which the set lacks. Replace it in Tiled."))
                .orElse(null);
    }

    private static void requireRoom(Node set, long tiles) {
        if (tiles > MAX_TILES) {
            throw set.refusal("the tile sets have more than 1,048,576 tiles, which is the limit. Use smaller ones.");
        }
    }
}
