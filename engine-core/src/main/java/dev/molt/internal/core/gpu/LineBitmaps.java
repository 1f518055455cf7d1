package dev.molt.internal.core.gpu;

import dev.molt.internal.core.render.Bitmap;
import dev.molt.internal.core.render.Box;
import dev.molt.internal.core.render.TextLine;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/**
 * Caches each line of text as a white image, which Java2D draws at the size and angle that it has on screen. So text
 * has the same pixels as in the software back end, in any language and font. Moving or recolouring a line reuses its
 * image.
 */
final class LineBitmaps {
    /** The image of one line of text, and the offset of its top left corner from the start of the text's baseline. */
    static final class Entry {
        private final Key key;
        private final Bitmap bitmap;
        private boolean isUsed;

        private Entry(Key key, Bitmap bitmap) {
            this.key = key;
            this.bitmap = bitmap;
        }

        Bitmap bitmap() {
            return bitmap;
        }

        double left() {
            return key.numbers[5];
        }

        double top() {
            return key.numbers[6];
        }
    }

    /**
     * The cache key for one image of a line of text. The nine numbers are the width of the letters' outline, the four
     * matrix entries that scale and rotate, and the image's left, top, right and bottom relative to the start of the
     * text's baseline.
     */
    private static final class Key {
        final double[] numbers = new double[9];

        @Nullable
        TextLine line;

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && line == key.line && Arrays.equals(numbers, key.numbers);
        }

        @Override
        public int hashCode() {
            return 31 * System.identityHashCode(line) + Arrays.hashCode(numbers);
        }
    }

    private final Map<Key, Entry> byKey = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();
    private final Box whole = new Box();
    private final Box seen = new Box();

    /**
     * This key is reused for look-ups, so that they allocate nothing. After a miss it goes into the map, and a new one
     * takes its place.
     */
    private Key probe = new Key();

    /** Drops the lines that the last picture did not show. */
    void beginPicture() {
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (!entry.isUsed) {
                byKey.remove(entry.key);
                entry.bitmap.discard();
                entries.set(i, entries.get(entries.size() - 1));
                entries.remove(entries.size() - 1);
            }
            entry.isUsed = false;
        }
    }

    /**
     * Returns the line's image, which is drawn now unless it is cached. Returns null if no part of the line lies in the
     * view.
     */
    @Nullable
    Entry get(TextLine line, float outline, Matrix3x2dc toPicture, Box view) {
        line.findPixels(outline, toPicture, whole);
        seen.set(whole.left, whole.top, whole.right, whole.bottom);
        seen.intersect(view);
        if (seen.isEmpty()) {
            return null;
        }
        // Zooming can make a line of text huge. If it is larger than the view, draw only its visible part.
        Box area = areaOf(whole) > areaOf(view) ? seen : whole;
        probe.line = line;
        double[] numbers = probe.numbers;
        numbers[0] = outline;
        numbers[1] = toPicture.m00();
        numbers[2] = toPicture.m01();
        numbers[3] = toPicture.m10();
        numbers[4] = toPicture.m11();
        numbers[5] = area.left - toPicture.m20();
        numbers[6] = area.top - toPicture.m21();
        numbers[7] = area.right - toPicture.m20();
        numbers[8] = area.bottom - toPicture.m21();
        Entry entry = byKey.get(probe);
        if (entry == null) {
            entry = new Entry(probe, draw(line, numbers));
            probe = new Key();
            entries.add(entry);
            byKey.put(entry.key, entry);
        }
        entry.isUsed = true;
        return entry;
    }

    private static double areaOf(Box box) {
        return (box.right - box.left) * (box.bottom - box.top);
    }

    private static Bitmap draw(TextLine line, double[] key) {
        int width = (int) Math.max(1, key[7] - key[5]);
        int height = (int) Math.max(1, key[8] - key[6]);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = TextLine.smooth(image.createGraphics());
        graphics.setColor(java.awt.Color.WHITE);
        graphics.setTransform(new AffineTransform(key[1], key[2], key[3], key[4], -key[5], -key[6]));
        line.draw(graphics, (float) key[0]);
        graphics.dispose();
        // The brightness of white on black is the letters' coverage, which becomes the alpha.
        int[] pixels = Bitmap.pixelsOf(image);
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = pixels[i] << 24 | 0xFF_FFFF;
        }
        return Bitmap.of(pixels, width, height);
    }
}
