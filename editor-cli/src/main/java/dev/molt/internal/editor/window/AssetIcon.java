package dev.molt.internal.editor.window;

import java.awt.Color;
import java.awt.Component;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import javax.swing.Icon;

/**
 * Draws an asset's thumbnail in a square that is {@code side} pixels wide. A folder gets a folder symbol instead, a bad
 * file an exclamation mark, and a file without a picture its extension.
 */
record AssetIcon(String name, AssetPreview preview, int side) implements Icon {
    @Override
    public void paintIcon(Component owner, Graphics graphics, int x, int y) {
        Graphics2D pen = (Graphics2D) graphics.create(x, y, side, side);
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        BufferedImage thumbnail = preview.thumbnail();
        if (name.endsWith("/")) {
            pen.setColor(Theme.DIM);
            pen.fillRoundRect(side / 12, side / 6, side * 2 / 5, side / 3, 5, 5);
            pen.fillRoundRect(side / 12, side * 3 / 11, side * 5 / 6, side * 3 / 5, 5, 5);
        } else {
            pen.setColor(Theme.LINE);
            pen.fillRoundRect(0, 0, side, side, 5, 5);
            if (thumbnail != null) {
                paintThumbnail(pen, thumbnail);
            } else if (preview.isProblem()) {
                paintSign(pen, "!", Theme.WARNING, side * 0.6f);
            } else {
                paintSign(pen, AssetKinds.extensionOf(name), Theme.DIM, side * 0.3f);
            }
        }
        pen.dispose();
    }

    private void paintThumbnail(Graphics2D pen, BufferedImage thumbnail) {
        double scale = (double) side / Math.max(thumbnail.getWidth(), thumbnail.getHeight());
        int width = Math.max(1, (int) (thumbnail.getWidth() * scale));
        int height = Math.max(1, (int) (thumbnail.getHeight() * scale));
        // A small image is most likely pixel art, which must stay sharp when it is enlarged.
        pen.setRenderingHint(
                RenderingHints.KEY_INTERPOLATION,
                scale >= 1
                        ? RenderingHints.VALUE_INTERPOLATION_NEAREST_NEIGHBOR
                        : RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        pen.drawImage(thumbnail, (side - width) / 2, (side - height) / 2, width, height, null);
    }

    private void paintSign(Graphics2D pen, String sign, Color color, float size) {
        pen.setFont(pen.getFont().deriveFont(Font.BOLD, size));
        pen.setColor(color);
        pen.drawString(sign, Math.max(0, side - pen.getFontMetrics().stringWidth(sign)) / 2f, side / 2f + size * 0.36f);
    }

    @Override
    public int getIconWidth() {
        return side;
    }

    @Override
    public int getIconHeight() {
        return side;
    }
}
