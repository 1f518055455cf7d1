package dev.molt.e2e;

import dev.molt.Canvas;
import dev.molt.Color;

/** A drawing of 960 by 540 pixels that uses all that a canvas can do. */
final class CanvasFeatures {
    private static final Color GLASS = new Color(0.3f, 0.7f, 1, 0.6f);
    private static final String SHEET = "sheet.png";
    private static final String STORY =
            "Wrapped text breaks between words, and inside an Unpronounceablylongwordthatgoeson.\nAVATAR";

    private CanvasFeatures() {}

    /** Four cells of 16 pixels: a checkerboard, a translucent disc, a gradient, and a frame around magenta. */
    static int sheetPixel(int x, int y) {
        if (y < 16) {
            boolean inDisc = Math.hypot(x - 23.5, y - 7.5) < 7;
            return x < 16 ? ((x / 2 + y / 2) % 2 == 0 ? 0xFFFFE080 : 0xFF406020) : inDisc ? 0xC0FF6040 : 0;
        }
        boolean onFrame = x < 19 || x > 28 || y < 19 || y > 28;
        return x < 16 ? 0xFF000080 | x << 20 | (y - 16) << 12 : onFrame ? 0xFF30C0C0 : 0xFFFF00FF;
    }

    static void draw(Canvas canvas) {
        canvas.rect(0, 0, 960, 540, Color.hex("#283048"));
        for (int row = 0; row < 3; row++) {
            canvas.push();
            canvas.translate(10, 10 + 75 * row);
            canvas.setAdditive(row == 1);
            if (row == 2) {
                canvas.rotate(0.02f);
                canvas.setFlash(Color.RED.withAlpha(0.6f));
            }
            shapes(canvas);
            images(canvas);
            canvas.pop();
        }
        text(canvas);
        particles(canvas);
        canvas.clip(700.3f, 270, 200, 120.6f);
        canvas.circle(800, 330, 105, GLASS);
        canvas.push();
        canvas.screen().clip(650, 300, 120, 50);
        canvas.image(SHEET, 680, 260, 160, 160);
        canvas.text("clipped text", 690, 335, 30, Color.WHITE);
        canvas.clip(0, 0, 10, 10);
        canvas.rect(0, 0, 960, 540, Color.RED);
        canvas.pop();
        canvas.line(650, 400, 950, 260, 5, Color.YELLOW);
    }

    private static void shapes(Canvas canvas) {
        canvas.rect(0, 0, 40, 30, Color.YELLOW);
        canvas.rect(20.4f, 15.7f, 30, 40, GLASS);
        canvas.roundRect(60, 0, 60, 40, 12, GLASS);
        canvas.rectOutline(70, 20, 60, 35, 1, Color.WHITE);
        canvas.rectOutline(100, 10, 40, 20, 6, GLASS);
        canvas.circle(175, 28, 26, GLASS);
        canvas.circleOutline(200, 28, 22, 3, Color.GREEN);
        canvas.line(230, 0, 270, 55, 0.5f, Color.WHITE);
        canvas.line(240, 55, 275, 5, 7, GLASS);
        canvas.polygon(new float[] {285, 0, 310, 30, 335, 0, 335, 55, 285, 55}, GLASS);
        canvas.polygon(new float[] {370, 0, 387, 55, 342, 20, 398, 20, 353, 55}, Color.YELLOW);
    }

    private static void images(Canvas canvas) {
        canvas.image(SHEET, 410.5f, 0.5f);
        canvas.image(SHEET, 0, 0, 16, 16, 450, 0, 56, 56);
        canvas.image(SHEET, 16, 0, 16, 16, 540, 0, -56, 56, new Color(1, 1, 0.5f, 0.8f));
        canvas.colorKey(new Color(1, 0, 1)).image(SHEET, 16, 16, 16, 16, 550, 0, 48, 48);
        canvas.transposed().image(SHEET, 0, 16, 16, 16, 0, 610, 48, 32);
        canvas.rotated(0.5f, 680, 25).image(SHEET, 655, 0, 50, 50);
        canvas.image("missing.png", 720, 0);
        canvas.image(SHEET, 3.3f, 2.6f, 20, 22.5f, 760, 0, 13, 50);
        canvas.text("Text", 790, 40, 36, Color.hex("#80a0c0"));
    }

    private static void text(Canvas canvas) {
        canvas.rectOutline(10, 260, 220, canvas.wrappedHeight(STORY, 220, 18) + 6, 1, GLASS);
        canvas.wrappedText(STORY, 10, 278, 220, 18, Color.WHITE, Canvas.Align.CENTER);
        canvas.push();
        canvas.setTextOutline(3, Color.BLACK);
        canvas.text("Outlined\nשלום 12", 450.4f, 300, 40, Color.YELLOW, Canvas.Align.RIGHT);
        canvas.translate(500, 390);
        canvas.rotate(-0.5f);
        canvas.scale(1.5f, 1);
        canvas.setTint(1, 0.6f, 0.6f, 0.8f);
        canvas.text("Turned", 0, 0, 32, Color.WHITE);
        canvas.pop();
        canvas.text("Huge", 640, 560, 150, GLASS);
    }

    private static void particles(Canvas canvas) {
        canvas.push();
        canvas.setAdditive(true);
        for (int i = 0; i < 200; i++) {
            float x = 20 + 3 * i;
            float y = 480 + 35 * (float) Math.sin(i * 0.7);
            canvas.setTint(1, i / 200f, 0.3f, 0.7f);
            if (i % 3 == 0) {
                canvas.rect(x, y, 0.3f + i / 25f, 0.3f + i / 25f, Color.WHITE);
            } else {
                canvas.circle(x, y, 0.2f + i / 12f, Color.WHITE);
            }
        }
        canvas.pop();
    }
}
