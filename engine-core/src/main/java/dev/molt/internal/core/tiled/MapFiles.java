package dev.molt.internal.core.tiled;

import dev.molt.MoltException;
import dev.molt.World;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.text.Utf8;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The files that one reading of a map has opened, with their content. */
final class MapFiles {
    private static final int MAX_BYTES = 64 << 20;

    private final Set<String> names = new HashSet<>();
    private final Map<String, byte[]> contents = new HashMap<>();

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

    /** Reads the map of that name, or refuses it. {@code assets} gives an asset's content by its name. */
    TiledMap read(Function<String, byte[]> assets, String name) {
        try {
            return new MapReader(path -> open(assets, path), resolve("", name)).read();
        } catch (OutOfMemoryError full) {
            throw new MoltException(
                    "assets/" + name + " is too large for the memory. Split it into smaller maps.", full);
        }
    }

    /** The content decides between XML and JSON, as Tiled allows several extensions for each. */
    private Node open(Function<String, byte[]> assets, String name) {
        names.add(name);
        byte[] content = assets.apply(name);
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
        return new Node(name, json, json.root());
    }

    Set<String> names() {
        return Set.copyOf(names);
    }

    boolean areUnchanged(World world) {
        try {
            return contents.entrySet().stream()
                    .allMatch(file -> Arrays.equals(file.getValue(), world.asset(file.getKey())));
        } catch (MoltException | OutOfMemoryError unreadable) {
            return false;
        }
    }
}
