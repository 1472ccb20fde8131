<?xml version="1.0" encoding="UTF-8"?>
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault><w:rPr>
      <w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/>
      <w:sz w:val="24"/><w:lang w:val="en-US"/>
    </w:rPr></w:rPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>
  <w:style w:type="paragraph" w:styleId="BodyText">
    <w:name w:val="Body Text"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="40" w:after="40"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="FirstParagraph">
    <w:name w:val="First Paragraph"/><w:basedOn w:val="BodyText"/>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Compact">
    <w:name w:val="Compact"/><w:basedOn w:val="BodyText"/>
  </w:style>
  <w:style w:type="paragraph" w:styleId="BlockText">
    <w:name w:val="Block Text"/><w:basedOn w:val="BodyText"/>
    <w:pPr><w:ind w:left="360"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="SourceCode">
    <w:name w:val="Source Code"/><w:basedOn w:val="BodyText"/>
    <w:pPr><w:shd w:val="clear" w:color="auto" w:fill="F2F2F2"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Footer">
    <w:name w:val="footer"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:tabs><w:tab w:val="center" w:pos="4820"/><w:tab w:val="right" w:pos="9640"/></w:tabs></w:pPr>
    <w:rPr><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamCentred">
    <w:name w:val="ExamCentred"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:keepNext/><w:jc w:val="center"/></w:pPr>
    <w:rPr><w:sz w:val="22"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamStrong">
    <w:name w:val="ExamStrong"/><w:basedOn w:val="ExamCentred"/>
    <w:rPr><w:b/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamIssuer">
    <w:name w:val="ExamIssuer"/><w:basedOn w:val="ExamCentred"/>
    <w:rPr><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamIssuerStrong">
    <w:name w:val="ExamIssuerStrong"/><w:basedOn w:val="ExamIssuer"/>
    <w:rPr><w:b/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading2">
    <w:name w:val="heading 2"/><w:basedOn w:val="ExamSection"/>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamPassage">
    <w:name w:val="ExamPassage"/><w:basedOn w:val="ExamQuestion"/>
    <w:rPr><w:b/><w:i/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamNote">
    <w:name w:val="ExamNote"/><w:basedOn w:val="ExamCentred"/>
    <w:rPr><w:i/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamTitle">
    <w:name w:val="ExamTitle"/><w:basedOn w:val="ExamStrong"/>
    <w:rPr><w:sz w:val="26"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamCode">
    <w:name w:val="ExamCode"/><w:basedOn w:val="ExamStrong"/>
    <w:pPr><w:spacing w:before="120" w:after="0"/></w:pPr>
    <w:rPr><w:sz w:val="26"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamEnd">
    <w:name w:val="ExamEnd"/><w:basedOn w:val="ExamStrong"/>
    <w:pPr><w:spacing w:before="280" w:after="60"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamSignature">
    <w:name w:val="ExamSignature"/><w:basedOn w:val="ExamNote"/>
    <w:pPr><w:keepNext w:val="0"/><w:spacing w:before="0" w:after="800"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamFields">
    <w:name w:val="ExamFields"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:tabs><w:tab w:val="left" w:leader="dot" w:pos="4820"/><w:tab w:val="left" w:leader="dot" w:pos="7700"/><w:tab w:val="right" w:leader="dot" w:pos="9640"/></w:tabs><w:spacing w:before="200" w:after="60"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamMaterials">
    <w:name w:val="ExamMaterials"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:pBdr><w:bottom w:val="single" w:sz="6" w:space="4" w:color="auto"/></w:pBdr></w:pPr>
    <w:rPr><w:i/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamSection">
    <w:name w:val="ExamSection"/><w:basedOn w:val="BodyText"/>
    <w:pPr><w:spacing w:before="200" w:after="40"/></w:pPr>
    <w:rPr><w:b/><w:caps/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamInstructions">
    <w:name w:val="ExamInstructions"/><w:basedOn w:val="BodyText"/>
    <w:rPr><w:i/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamQuestion">
    <w:name w:val="ExamQuestion"/><w:basedOn w:val="BodyText"/>
    <w:pPr><w:spacing w:before="120" w:after="40"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamOptions1">
    <w:name w:val="ExamOptions1"/><w:basedOn w:val="BodyText"/>
    <w:pPr><w:ind w:left="360" w:hanging="360"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamOptions2">
    <w:name w:val="ExamOptions2"/><w:basedOn w:val="BodyText"/>
    <w:pPr><w:tabs><w:tab w:val="left" w:pos="4820"/></w:tabs></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamOptions4">
    <w:name w:val="ExamOptions4"/><w:basedOn w:val="BodyText"/>
    <w:pPr><w:tabs><w:tab w:val="left" w:pos="2410"/><w:tab w:val="left" w:pos="4820"/><w:tab w:val="left" w:pos="7230"/></w:tabs></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamLine">
    <w:name w:val="ExamLine"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:tabs><w:tab w:val="right" w:leader="dot" w:pos="9640"/></w:tabs><w:spacing w:before="160" w:after="0"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamGap">
    <w:name w:val="ExamGap"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/></w:pPr>
    <w:rPr><w:sz w:val="2"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamSpace">
    <w:name w:val="ExamSpace"/><w:basedOn w:val="ExamGap"/>
    <w:pPr><w:keepNext/><w:spacing w:line="120" w:lineRule="exact"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ExamFigure">
    <w:name w:val="ExamFigure"/><w:basedOn w:val="BodyText"/>
    <w:pPr><w:spacing w:before="100" w:after="100"/><w:jc w:val="center"/></w:pPr>
  </w:style>
  <w:style w:type="character" w:styleId="VerbatimChar">
    <w:name w:val="Verbatim Char"/>
    <w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="table" w:styleId="Layout"><w:name w:val="Layout"/></w:style>
  <w:style w:type="table" w:styleId="Table">
    <w:name w:val="Table"/>
    <w:tblPr>
      <w:jc w:val="center"/>
      <w:tblBorders>
        <w:top w:val="single" w:sz="4"/>
        <w:left w:val="single" w:sz="4"/>
        <w:bottom w:val="single" w:sz="4"/>
        <w:right w:val="single" w:sz="4"/>
        <w:insideH w:val="single" w:sz="4"/>
        <w:insideV w:val="single" w:sz="4"/>
      </w:tblBorders>
      <w:tblCellMar><w:left w:w="100" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar>
    </w:tblPr>
    <w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr></w:tblStylePr>
  </w:style>
</w:styles>
