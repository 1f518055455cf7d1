package dev.molt.internal.core.render;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** The project's images. Each is read again when its file changes, and each bad version is reported once. */
final class Images {
    private static final int PLACEHOLDER_SIDE = 32;

    private static final class Entry {
        BufferedImage image = placeholder();
        Object version = "";
        long checkedAt = -1;
    }

    private final Project project;
    private final Log log;
    private final Map<String, Entry> entries = new HashMap<>();
    private long picture;

    Images(Project project, Log log) {
        this.project = project;
        this.log = log;
    }

    /** A file is looked at once for each picture that uses it. */
    void beginPicture() {
        picture++;
    }

    BufferedImage get(String name) {
        Entry entry = entries.computeIfAbsent(name, unused -> new Entry());
        if (entry.checkedAt != picture) {
            entry.checkedAt = picture;
            refresh(name, entry);
        }
        return entry.image;
    }

    private void refresh(String name, Entry entry) {
        Object version = "unusable";
        try {
            Path file = project.asset(name);
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            version = Arrays.asList(now.lastModifiedTime(), now.size(), now.fileKey());
            if (!version.equals(entry.version)) {
                entry.image = decode(Files.readAllBytes(file));
            }
        } catch (IOException | RuntimeException | OutOfMemoryError problem) {
            if (!version.equals(entry.version)) {
                entry.image = placeholder();
                String cause = problem instanceof NoSuchFileException ? "there is no such file" : problem.getMessage();
                log.warn("assets/" + name + " cannot be drawn: " + cause
                        + ". A placeholder stands in until a PNG, JPEG or GIF is saved there.");
            }
        }
        entry.version = version;
    }

    /** In the pixel format that Java2D blends fastest. */
    private static BufferedImage decode(byte[] content) throws IOException {
        BufferedImage read = ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(content)));
        if (read == null) {
            throw new IOException("it is not an image");
        }
        BufferedImage image = new BufferedImage(
                read.getWidth(),
                read.getHeight(),
                read.getColorModel().hasAlpha() ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.drawImage(read, 0, 0, null);
        graphics.dispose();
        return image;
    }

    private static BufferedImage placeholder() {
        BufferedImage image = new BufferedImage(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < PLACEHOLDER_SIDE * PLACEHOLDER_SIDE; i++) {
            int x = i % PLACEHOLDER_SIDE;
            int y = i / PLACEHOLDER_SIDE;
            image.setRGB(x, y, (x / 8 + y / 8) % 2 == 0 ? 0xFF00FF : 0x202020);
        }
        return image;
    }
}
