package dev.molt.internal.core.tiled;

import dev.molt.MoltException;
import dev.molt.internal.core.image.ImageSize;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.text.Utf8;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Opens the files of one map, and remembers their contents so that a later change can be detected. */
final class MapFiles {
    private static final int MAX_BYTES = 64 << 20;

    private final Project project;
    private final String map;
    private final Set<String> names = new HashSet<>();
    private final Map<String, byte[]> contents = new HashMap<>();
    private final Map<String, Optional<ImageSize>> imageSizes = new HashMap<>();
    private Optional<String> tiledProject = Optional.empty();

    MapFiles(Project project, String map) {
        this.project = project;
        this.map = map;
    }

    /** The asset's name for a path that is relative to the asset {@code from}. */
    static String resolve(String from, String path) {
        String slashed = path.replace('\\', '/');
        boolean inside = !slashed.startsWith("/") && !slashed.contains(":");
        Deque<String> parts = new ArrayDeque<>();
        for (String part : (from.substring(0, from.lastIndexOf('/') + 1) + slashed).split("/", -1)) {
            if (part.equals("..")) {
                inside &= parts.pollLast() != null;
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        if (!inside) {
            throw new MoltException("'" + Wording.shorten(path)
                    + "' is not inside assets/. Move the file there, and name it by a relative path.");
        }
        return String.join("/", parts);
    }

    /** Reads the map with its tile sets and templates. Throws a {@link MoltException} if a file is invalid. */
    TiledMap read() {
        try {
            Node root = open(resolve("", map)).requireKind("map");
            Set<String> warnings = new LinkedHashSet<>();
            tiledProject = TiledProjects.forMap(project, root.asset());
            if (tiledProject.isEmpty()) {
                TiledProjects.misplaced(project)
                        .ifPresent(name -> warnings.add(name + " is outside assets/, so its classes and enums"
                                + " do not reach the maps. Move it into assets/."));
            }
            CustomTypes types = new CustomTypes(tiledProject.map(this::open).orElse(null));
            return new MapReader(this, root, new PropertyReader(types), warnings).read();
        } catch (OutOfMemoryError full) {
            throw new MoltException(
                    "assets/" + map + " is too large for the memory. Split it into smaller maps.", full);
        }
    }

    /** Reads and parses a Tiled file. Its content decides between XML and JSON, as each has several extensions. */
    Node open(String name) {
        names.add(name);
        byte[] content = project.readAsset(name);
        String shown = "assets/" + name;
        if (content.length > MAX_BYTES) {
            throw new MoltException(
                    shown + " is over 64 MiB, which is the limit. Choose a compressed tile layer format in Tiled.");
        }
        contents.put(name, content);
        String text = Utf8.decode(shown, content);
        if (text.isBlank()) {
            throw new MoltException(shown + " is empty. Save it again in Tiled.");
        } else if (text.stripLeading().startsWith("<")) {
            return new Node(name, null, XmlTree.read(shown, text));
        }
        JsonFile json = new JsonFile(shown, content);
        OldJson.upgrade(json.root());
        return new Node(name, json, json.root());
    }

    /** Returns the image's size, or nothing if it is missing or broken. The warning for that comes when it is drawn. */
    Optional<ImageSize> imageSize(String name) {
        names.add(name);
        return imageSizes.computeIfAbsent(name, this::measure);
    }

    private Optional<ImageSize> measure(String image) {
        try {
            return ImageSize.of(project.readAsset(image));
        } catch (MoltException unreadable) {
            return Optional.empty();
        }
    }

    Set<String> names() {
        return Set.copyOf(names);
    }

    /**
     * Whether all files are as they were read. Only an image's width and height count, as the map needs no more of it.
     */
    boolean areUnchanged() {
        try {
            return contents.entrySet().stream()
                            .allMatch(file -> Arrays.equals(file.getValue(), project.readAsset(file.getKey())))
                    && imageSizes.entrySet().stream()
                            .allMatch(image -> image.getValue().equals(measure(image.getKey())))
                    && tiledProject.equals(TiledProjects.forMap(project, resolve("", map)));
        } catch (MoltException | OutOfMemoryError unreadable) {
            return false;
        }
    }
}
